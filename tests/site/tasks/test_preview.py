import sys

from slm_site.tasks.preview import Preview
from tests.site.checkout import copy_checkout, environment
from tests.site.running import get, serving


def test_a_bare_clone_serves_and_follows_edits(tmp_path):
    clone = copy_checkout(tmp_path / "my course")
    lesson = clone / "content" / "week-01" / "lesson.md"
    text = lesson.read_text("utf-8")
    command = (sys.executable, "build.py", "serve", "--weeks", "1")

    with serving(*command, cwd=clone, env=environment()) as running:

        def edit(path, text, then):
            draft = tmp_path / "draft"
            draft.write_text(text, "utf-8")
            draft.replace(path)
            running.wait_for(then)
            return get(running.url, "/week-1/")[1].decode()

        assert running.url.startswith("http://127.0.0.1:")
        assert "First edit." in edit(lesson, f"{text}\nFirst edit.\n", "Built in")

        broken = f"{text}\nSecond edit: {{{{ no_such_name }}}}\n"
        page = edit(lesson, broken, r"lesson\.md:\d+")
        assert "First edit." in page and "Second edit" not in page

        assert "Third edit." in edit(lesson, f"{text}\nThird edit.\n", "Built in")

        # The builder's own code is imported afresh.
        builder = clone / "site" / "slm_site" / "builder.py"
        assert "Third edit." in edit(builder, "raise KeyError('new code')", "KeyError: 'new code'")


def test_until_a_build_succeeds_the_page_shows_the_problem(tmp_path):
    preview, statuses = Preview(tmp_path, lambda out: "lesson.md:3: <oops>"), []
    preview.rebuild()
    body = preview({"REQUEST_METHOD": "GET"}, lambda *answer: statuses.append(answer))
    [(status, headers)] = statuses
    assert (status, body) == ("503 Service Unavailable", [b"lesson.md:3: <oops>"])
    assert dict(headers)["Content-Type"].startswith("text/plain")


def test_old_builds_do_not_pile_up(tmp_path):
    def build(out):
        out.mkdir()
        (out / "404.html").touch()

    preview = Preview(tmp_path, build)
    for _ in range(5):
        preview.rebuild()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["3", "4"]
