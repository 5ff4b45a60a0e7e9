"""Milestone 6: plot orders 1 to 5

Write `perplexity_by_order(train, held_out, orders)`. For each order in the list, train a
`LaplaceModel` on `train` and measure its perplexity on `held_out`. Return a dictionary from order
to perplexity.

`perplexity_by_order([["go"]], [["go"]], [1, 2])` is `{1: 2.5, 2: 2.0}`. Once it works, press Run to
draw the curve for Shakespeare.
"""

from slm_core import AddK, NgramModel
from slm_runner.grading import case, earlier, mistake, right, samples

LaplaceModel = earlier("LaplaceModel")
held_out_perplexity = earlier("held_out_perplexity")


def perplexity_by_order(train, held_out, orders):
    return {order: held_out_perplexity(LaplaceModel(train, order), held_out) for order in orders}


SOLUTION = perplexity_by_order
STARTER = """
from slm_core import read_text, split_sentences
from slm_core import words_and_marks
from slm_runner import line_chart

def perplexity_by_order(train, held_out, orders):
    # Replace each 0 with a real perplexity
    return {order: 0 for order in orders}

lines = spoken_lines(read_text("shakespeare.txt"))
texts = split_sentences(" ".join(lines))
parts = deal_sentences([words_and_marks(t) for t in texts])
curve = perplexity_by_order(parts[0], parts[1], [1, 2, 3, 4, 5])
line_chart(curve, x_label="order", y_label="perplexity")
"""
HINTS = [
    "Milestones 3 and 5 do the work. You can call both without importing them.",
    "For each order, make `LaplaceModel(train, order)` and pass it to `held_out_perplexity`, along "
    "with the held-out sentences.",
]
EXPLANATION = """
An experiment is a loop in which one thing changes and all else stays put. Run it on Shakespeare,
and the curve climbs all the way from order 1.
"""
EXAMPLES = [
    case([["go"]], [["go"]], [1, 2], returns={1: 2.5, 2: 2.0}),
    case([["go"]], [["owl"]], [3], returns={3: 12**0.5}),
]


def random_case(rng, size):
    train = samples.sentences(rng, size)
    held_out = [rng.choice(train), samples.words(rng, size)]
    return case(train, held_out, rng.sample(range(1, 6), rng.randint(1, 3)))


@mistake
def scores_the_training_text(train, held_out, orders):
    """You score each model on its own training text. Score it on `held_out`."""
    return perplexity_by_order(train, train, orders)


@mistake
def trains_on_the_held_out_text(train, held_out, orders):
    """You train on the held-out text, so the model has seen its exam. Train on `train`."""
    return perplexity_by_order(held_out, held_out, orders)


@mistake
def ignores_the_list(train, held_out, orders):
    """You always try orders 1 to 5. Use the ones in `orders`."""
    return perplexity_by_order(train, held_out, range(1, 6))


@right
def with_a_loop(train, held_out, orders):
    curve = {}
    for order in sorted(orders):
        model = LaplaceModel(train, order)
        curve[order] = held_out_perplexity(model, held_out)
    return curve


@right
def with_the_library_model(train, held_out, orders):
    return {n: NgramModel(n, AddK(1)).fit(train).perplexity(held_out) for n in orders}
