"""Values are written as Python writes them, within a size."""

from collections import Counter, defaultdict, namedtuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slm_runner.values import MAX_LINES, WIDTH, brief, pretty

atoms = st.integers() | st.text(max_size=8) | st.none()
data = st.recursive(
    atoms,
    lambda inner: (
        st.lists(inner)
        | st.lists(inner).map(tuple)
        | st.sets(atoms)
        | st.dictionaries(atoms, inner)
    ),
    max_leaves=8,
)


@given(data)
def test_brief_is_repr_when_there_is_room(value):
    assert brief(value, 10_000) == repr(value)


@given(data)
def test_wrapping_keeps_the_value(value):
    text = pretty(value)
    assert "…" in text or eval(text) == value


def looped():
    items = [1]
    items.append(items)
    return items


@pytest.mark.parametrize(
    "value",
    [
        Counter("abb"),
        defaultdict(int, a=1),
        {"a": 1}.items(),
        frozenset([1]),
        namedtuple("Pair", "a b")(1, 2),
        looped(),
    ],
)
def test_containers_of_the_course_read_as_in_python(value):
    assert pretty(value) == repr(value)


@pytest.mark.parametrize("make", [list, set, Counter, lambda r: {n: {n: n} for n in r}])
def test_a_big_value_is_cut_and_says_its_size(make):
    lines = pretty(make(range(50_000))).split("\n")
    assert len(lines) <= MAX_LINES and max(map(len, lines)) <= WIDTH
    assert "50,000 in all" in lines[-2]


def test_a_book_is_cut_and_says_its_length():
    text = pretty("a" * 10**6)
    assert len(text) < 5000 and "1,000,000 characters" in text
