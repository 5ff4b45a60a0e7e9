"""Slide a window

Write `context_windows(ids, width)`. `ids` is a list of the letter ids of one name, without markers.
Return a pair of lists, `contexts, targets`.

The targets are the letters in order, and then 0 for `</s>`. Each target's context is a list of the
`width` ids before it, oldest first, filled up on the left with 0 for `<s>`. `width` is at least 1.

For "ada", `context_windows([1, 4, 1], 2)` gives the contexts `[[0, 0], [0, 1], [1, 4], [4, 1]]` and
the targets `[1, 4, 1, 0]`.
"""

from slm_runner.grading import case, mistake, right


def context_windows(ids, width):
    padded = [0] * width + ids
    targets = [*ids, 0]
    contexts = [padded[i : i + width] for i in range(len(targets))]
    return contexts, targets


SOLUTION = context_windows
STARTER = """
def context_windows(ids, width):
    contexts = []
    targets = []
    # Your code here
    return contexts, targets

print(context_windows([1, 4, 1], 2))
"""
HINTS = [
    "Make a longer list first: `width` zeros, then the letters. Each context is a slice of it.",
    "The first target's context starts at position 0 of that list, the second's at position 1...",
    "With `padded = [0] * width + ids`, target number `i` has the context `padded[i:i + width]`.",
]
EXPLANATION = """
These are the n-grams of week 5, with `width` equal to n - 1. However wide the window is, a name
gives the same number of examples: one for each letter and one for the end.
"""
EXAMPLES = [
    case([1, 4, 1], 2, returns=([[0, 0], [0, 1], [1, 4], [4, 1]], [1, 4, 1, 0])),
    case([5], 3, returns=([[0, 0, 0], [0, 0, 5]], [5, 0])),
]


def random_case(rng, size):
    return case([rng.randint(1, 26) for _ in range(size)], rng.randint(1, min(size + 1, 6)))


@mistake
def never_ends(ids, width):
    """The last example is missing. The model must also learn to predict `</s>`, which is 0."""
    contexts, targets = context_windows(ids, width)
    return contexts[:-1], targets[:-1]


@mistake
def sees_the_answer(ids, width):
    """Each context ends with its own target, which gives the answer away. Stop one id earlier."""
    padded = [0] * width + ids + [0]
    return [padded[i + 1 : i + 1 + width] for i in range(len(ids) + 1)], [*ids, 0]


@mistake
def one_marker(ids, width):
    """Your first examples are missing. Pad with `width` zeros, so the first letter is a target."""
    contexts, targets = context_windows(ids, width)
    return contexts[width - 1 :], targets[width - 1 :]


@mistake
def one_shared_list(ids, width):
    """All your contexts are one list that you keep changing. Store a new list each time."""
    return [([0] * width + ids + [0])[-width:]] * (len(ids) + 1), [*ids, 0]


@mistake
def list_of_pairs(ids, width):
    """You return a list of pairs. Return two lists: all the contexts, then all the targets."""
    return list(zip(*context_windows(ids, width), strict=True))


@right
def rolling(ids, width):
    contexts, window = [], [0] * width
    for target in [*ids, 0]:
        contexts.append(window)
        window = [*window[1:], target]
    return contexts, [*ids, 0]


@right
def looking_back(ids, width):
    places = range(len(ids) + 1)
    contexts = [tuple(ids[j] if j >= 0 else 0 for j in range(i - width, i)) for i in places]
    return [contexts, [*ids, 0]]
