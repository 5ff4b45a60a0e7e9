"""The ids that learners' work is kept under last through rewording and reordering."""

import re

from tests.site.sample import FRONT, QUIZ, cell, html_of, problems_of, write_week

NAMED = FRONT.replace("+++\n", "+++\nid = 'counting'\n", 1)
BODY = cell("one", "1") + "::: think id=why\nQ\n\n---\n\nA\n:::\n\n[Quiz](quiz.toml)"


def keys(content, quiz=QUIZ, **options):
    html = html_of(write_week(content, BODY, files={"quiz.toml": quiz}, **options))
    return set(re.findall(r'data-(?:cell|note|question|option)="([^"]+)"', html))


def test_a_week_keeps_its_keys_when_it_moves(tmp_path):
    first = keys(tmp_path / "first", front=NAMED)
    assert {"counting/one", "counting/why", "counting/first"} < first
    assert keys(tmp_path / "moved", front=NAMED, number=7) == first


def test_an_option_that_is_given_its_old_key_can_be_reworded(tmp_path):
    before = keys(tmp_path / "before")
    assert "86e1de74" in before
    reworded = QUIZ.replace("text = 'This'", "id = '86e1de74'\ntext = 'This one'")
    assert keys(tmp_path / "after", reworded) == before


def test_two_weeks_cannot_share_an_id(tmp_path):
    write_week(tmp_path, "Text", front=NAMED)
    [(_, _, message)] = problems_of(write_week(tmp_path, "Text", 2, front=NAMED))
    assert "'counting' is already used" in message
