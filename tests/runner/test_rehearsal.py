"""The practice run that Python makes while the learner reads."""

from slm_runner import rehearsal
from tests.runner.page import Page


def test_it_gets_as_far_as_writing_text():
    assert len(rehearsal.rehearse()) == 100


def test_it_shows_nothing_and_leaves_a_seeded_sequence_alone():
    page = Page()
    page.run("import random\nrandom.seed(1)\nstate = random.getstate()")
    assert page.send("rehearse", "") == {}
    assert page.host.events == []
    assert page.run("random.getstate() == state")["value"] == ["True"]


def test_running_out_of_memory_in_it_is_not_an_error(monkeypatch):
    def fail():
        raise MemoryError

    monkeypatch.setattr(rehearsal, "rehearse", fail)
    assert Page().send("rehearse", "") == {}
