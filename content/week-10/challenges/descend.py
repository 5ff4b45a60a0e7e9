"""Walk downhill

Write `descend(slope, start, rate, steps)`. `slope` is a function: `slope(w)` gives the slope of the
loss at `w`. Begin at the number `start`, take `steps` steps of gradient descent with the learning
rate `rate`, and return the number where you end up.

Say the slope at `w` is `2 * w`. From 8, with a rate of 0.25, the first step goes to
8 - 0.25 × 16 = 4 and the second to 4 - 0.25 × 8 = 2. The check writes this slope as
`lambda w: 2 * w`, a one-line way to make a function like `twice` below.
"""

from slm_runner.grading import built, case, mistake, right


def descend(slope, start, rate, steps):
    w = start
    for _ in range(steps):
        w = w - rate * slope(w)
    return w


SOLUTION = descend
STARTER = """
def descend(slope, start, rate, steps):
    w = start
    # Your code here
    return w

def twice(w):
    return 2 * w

print(descend(twice, 8.0, 0.25, 2))
"""
HINTS = [
    "You can call `slope` like any other function. Each step needs the slope where you are *now*.",
    "Loop `steps` times. Each time, take `rate * slope(w)` away from `w`.",
]
EXPLANATION = """
Your function knows nothing about letters or probabilities. Give it a way to find the slope and it
will look for the bottom of any loss, which is why one method can train so many kinds of model.
"""
ABSOLUTE_TOLERANCE = 1e-12
EXAMPLES = [
    case(built("lambda w: 2 * w"), 8.0, 0.25, 2, returns=2.0),
    case(built("lambda w: w - 3"), 1.0, 0.5, 1, returns=2.0),
    case(built("lambda w: w - 3"), 1.0, 0.5, 0, returns=1.0),
]


def random_case(rng, size):
    slope = built(f"lambda w: {rng.randint(2, 4)} * w - {rng.randint(1, 9)}")
    return case(slope, rng.randint(-20, 20) / 2, rng.choice([0.01, 0.1, 0.2, 0.7]), size)


@mistake
def uphill(slope, start, rate, steps):
    """You are walking uphill. The slope says which way the loss rises, so go the other way."""
    return descend(slope, start, -rate, steps)


@mistake
def stale_slope(slope, start, rate, steps):
    """You keep using the slope at `start`. After each step, measure it again where you are."""
    return start - steps * rate * slope(start)


@mistake
def no_rate(slope, start, rate, steps):
    """You step by the whole slope. Multiply it by the learning rate first."""
    return descend(slope, start, 1, steps)


@mistake
def one_step(slope, start, rate, steps):
    """You take only one step. Does each step begin where the last one ended?"""
    return descend(slope, start, rate, min(steps, 1))


@mistake
def one_short(slope, start, rate, steps):
    """You take one step too few. `range(steps)` goes round exactly `steps` times."""
    return descend(slope, start, rate, steps - 1)


@mistake
def fixed_slope(slope, start, rate, steps):
    """The slope is `2 * w` only in the example. Call `slope(w)` to find it."""
    return start * (1 - 2 * rate) ** steps


@right
def counting_down(slope, start, rate, steps):
    while steps > 0:
        start -= slope(start) * rate
        steps -= 1
    return start


@right
def keeping_the_path(slope, start, rate, steps):
    path = [start]
    for step in range(steps):
        path.append(path[step] + -rate * slope(path[step]))
    return path[-1]
