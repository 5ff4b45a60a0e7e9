"""What must hold on systems and versions other than those that the tests run on."""

import ast
import re
import tomllib

import pytest
from packaging.requirements import Requirement

from slm_site.paths import PACKAGE, ROOT


def writes_platform_line_ends(call):
    name = ast.unparse(call.func).rpartition(".")[2]
    given = {keyword.arg: keyword.value for keyword in call.keywords}
    constants = [
        node.value for node in (*call.args, given.get("mode")) if isinstance(node, ast.Constant)
    ]
    opens_for_text = name in ("open", "fdopen", "NamedTemporaryFile", "TemporaryFile") and any(
        re.fullmatch(r"[wax]t?\+?|r\+", str(mode)) for mode in constants
    )
    newline = getattr(given.get("newline"), "value", None)
    return (name == "write_text" or opens_for_text) and newline not in ("", "\n")


def faults(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call.lineno for call in calls if writes_platform_line_ends(call)]


@pytest.mark.parametrize(
    "source", ["(a / b).write_text(t)", "open(p, 'w')", "p.open(mode='a', newline=None)"]
)
def test_a_write_that_windows_would_change_is_noticed(source):
    assert faults(source)


def test_the_builder_writes_the_same_line_ends_on_windows():
    files = [*PACKAGE.rglob("*.py"), ROOT / "site" / "wheel_hook.py", ROOT / "build.py"]
    assert not [(file, line) for file in files for line in faults(file.read_bytes())]


def test_pip_will_not_choose_a_chardet_that_lacks_our_calls():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    [chardet] = [r for r in map(Requirement, project["dependencies"]) if r.name == "chardet"]
    assert list(chardet.specifier.filter(["7.2.0", "7.3.0"])) == ["7.3.0"]


def test_github_pages_gets_only_a_site_that_has_passed_the_tests():
    workflow = (ROOT / ".github" / "workflows" / "pages.yml").read_text("utf-8")
    assert workflow.index("run: python build.py test\n") < workflow.index("upload-pages-artifact")
