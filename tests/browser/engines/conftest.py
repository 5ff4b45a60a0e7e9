"""The engines that SLM_ENGINES names. `python build.py test` says which it left out."""

from urllib.parse import urlsplit

import pytest

from slm_site.tasks.checks import chosen_engines
from tests.browser.engines.drivers import launch
from tests.browser.engines.tab import Tab
from tests.browser.hosting import serve

collect_ignore_glob = [] if chosen_engines() else ["test_*.py"]


@pytest.fixture(scope="module", params=chosen_engines())
def tab(request, tmp_path_factory):
    with (
        serve(tmp_path_factory.mktemp("nothing")) as dead_end,
        launch(request.param, urlsplit(dead_end).netloc) as driver,
    ):
        yield Tab(driver)
