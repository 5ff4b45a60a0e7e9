from collections import Counter
from random import Random

from slm_runner.grading.frequencies import REJECTED, alike, least_likely

CHANCES = {"a": 0.7, "b": 0.2, "c": 0.099, "d": 0.001}


def draw(chances, seed, draws=600):
    return Counter(Random(seed).choices(list(chances), list(chances.values()), k=draws))


def test_fair_samples_stay_far_from_rejection():
    assert max(least_likely(draw(CHANCES, seed), CHANCES)[0] for seed in range(1000)) < REJECTED / 2


def test_a_bias_of_five_points_is_rejected():
    biased = {**CHANCES, "a": 0.65, "b": 0.25}
    assert all(least_likely(draw(biased, seed, 9600), CHANCES)[0] > REJECTED for seed in range(20))


def test_samplers_are_told_apart():
    assert alike(draw(CHANCES, 1), draw(CHANCES, 2))
    assert not alike(draw(CHANCES, 1), draw({"a": 0.5, "b": 0.5}, 2))
