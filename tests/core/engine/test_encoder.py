import pytest

from slm_core import BytePairEncoder


@pytest.mark.parametrize("character", ["ñ", "鯨", "🐋"])
@pytest.mark.parametrize("before", ["a ", "\ud800a"], ids=["plain", "lone surrogate"])
def test_ids_that_stop_inside_a_character_end_in_a_replacement_mark(before, character):
    encoder = BytePairEncoder().fit("a cat")
    start, ids = encoder.encode(before), encoder.encode(character)
    assert len(ids) > 1
    for stop in range(1, len(ids)):
        assert encoder.decode(start + ids[:stop]) == before + "\ufffd"
        assert encoder.decode(ids[:stop] + start) == "\ufffd" + before
    assert encoder.decode(start + ids) == before + character
