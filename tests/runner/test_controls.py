"""Sliders and progress bars."""

import itertools

import numpy as np
import pytest

from slm_runner import progress, slider
from slm_runner.protocol import Runner
from slm_runner.running.console import Console
from slm_runner.running.host import LocalHost
from tests.runner.page import Page


def test_a_slider_offers_exact_steps_and_follows_the_page():
    host = LocalHost()
    code = "from slm_runner import slider\nprint(slider('t', 0.1, 0.4, step=0.1, value=0.2))"
    request = {"op": "run", "id": "cell", "code": code, "before": [], "sliders": {"t=0.2": 0.3}}
    Runner(host, None).handle(request)
    assert host.events[0] == {
        "type": "slider",
        "name": "t",
        "values": [0.1, 0.2, 0.3, 0.4],
        "index": 2,
        "key": "t=0.2",
        "start": 1,
    }
    assert host.text == "0.3\n"


@pytest.mark.parametrize(("start", "shown"), [(5, "8"), (2, "2")])
def test_a_move_outlasts_an_edit_unless_that_gives_a_new_start(start, shown):
    page = Page()
    code = "from slm_runner import slider\nslider('k', 1, {}, value={})"
    page.run(code.format(9, 5))
    moved = {page.host.events[0]["key"]: 8}
    assert page.run(code.format(20, start), sliders=moved)["value"] == [shown]


def test_whole_numbers_stay_ints():
    assert type(slider("order", 1, 5, value=3.0)) is int
    assert type(slider("order", np.arange(1, 4))) is int


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1, 5), "name first"),
        (("k", 1), "both ends"),
        (("k", 5, 1), "not below"),
        (("k", 0, 1, 0), "more than 0"),
        (("k", 0, 10**9), "larger step"),
        (("k", []), "positions"),
        (("k", itertools.count()), "positions"),
        (("k", ["a"]), "ordinary numbers"),
    ],
)
def test_a_wrong_slider_gets_a_plain_message(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        slider(*arguments)


def test_progress_passes_every_item_and_reports_rarely():
    host = LocalHost()
    with Console(host):
        assert list(progress(range(100_000), "Counting")) == list(range(100_000))
    assert len(host.events) <= 501
    assert (host.events[0]["done"], host.events[-1]["done"]) == (0, 100_000)


def test_the_bar_goes_when_the_loop_is_left_early():
    host = LocalHost()
    with Console(host):
        for _ in progress(itertools.count(), total=10):
            break
    assert host.events[-1] == {"type": "progress", "label": "Working", "done": 10, "total": 10}
