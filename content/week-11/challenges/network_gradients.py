"""The whole way back

Finish `network_gradients(net, contexts, targets)`. `net` is a dictionary of the five arrays, under
the keys `"table"`, `"w1"`, `"b1"`, `"w2"` and `"b2"`. Return a dictionary with the same keys,
holding the gradient of the mean cross-entropy for each array. The network can be of any size:
its number of tokens is `len(net["table"])`.

The forward pass is written for you. These are ready to call, along with `one_hot`:

- `linear_backward(inputs, weights, d_out)` gives `d_inputs, d_weights, d_bias`
- `relu_backward(hidden, d_hidden)` gives the slopes for the sums
- `embed_backward(table, contexts, d_out)` gives the slopes for the table

In the example, both tokens get the probability 0.5 and the target is 1, so the gradient for `"b2"`
is `[0.5, -0.5]`.
"""

import numpy as np

from slm_runner.grading import case, earlier, mistake, numerical_gradient, right, samples

one_hot = earlier("one_hot")
softmax = earlier("softmax")
embed = earlier("embed")
hidden_layer = earlier("hidden_layer")
linear_backward = earlier("linear_backward")
relu_backward = earlier("relu_backward")
embed_backward = earlier("embed_backward")


def network_gradients(net, contexts, targets):
    x = embed(net["table"], contexts)
    hidden = hidden_layer(x, net["w1"], net["b1"])
    probs = softmax(hidden @ net["w2"] + net["b2"])

    d_logits = (probs - one_hot(targets, len(net["b2"]))) / len(targets)
    d_hidden, d_w2, d_b2 = linear_backward(hidden, net["w2"], d_logits)
    d_sums = relu_backward(hidden, d_hidden)
    d_x, d_w1, d_b1 = linear_backward(x, net["w1"], d_sums)
    d_table = embed_backward(net["table"], contexts, d_x)
    return {"table": d_table, "w1": d_w1, "b1": d_b1, "w2": d_w2, "b2": d_b2}


SOLUTION = network_gradients
STARTER = """
import numpy as np

def network_gradients(net, contexts, targets):
    x = embed(net["table"], contexts)
    hidden = hidden_layer(x, net["w1"], net["b1"])
    probs = softmax(hidden @ net["w2"] + net["b2"])
    # Your code here: from probs back to the table
    return {}

net = {
    "table": np.array([[1.0], [2.0]]),
    "w1": np.array([[1.0]]),
    "b1": np.array([0.0]),
    "w2": np.array([[1.0, 0.0]]),
    "b2": np.array([0.0, 2.0]),
}
print(network_gradients(net, np.array([[1]]), np.array([1])))
"""
HINTS = [
    "Begin as you did last week. The slopes for the logits are predicted minus observed, divided "
    "by the number of examples.",
    "Then make four calls, undoing the forward steps from last to first: output layer, ReLU, "
    "hidden layer, embeddings. Each hands its slopes to the next.",
    'The first is `d_hidden, d_w2, d_b2 = linear_backward(hidden, net["w2"], d_logits)`. The '
    "hidden layer's inputs were `x`, and its `d_out` comes from `relu_backward`.",
]
EXPLANATION = """
You have written backpropagation. Libraries such as PyTorch record the forward steps as they happen
and make these backward calls for you, but this is what they are doing.
"""
ABSOLUTE_TOLERANCE = 1e-6
CASES = 16


def _network(table, w1, b1, w2, b2):
    arrays = {"table": table, "w1": w1, "b1": b1, "w2": w2, "b2": b2}
    return {name: np.array(values, dtype=float) for name, values in arrays.items()}


EXAMPLES = [
    case(
        _network([[1], [2]], [[1]], [0], [[1, 0]], [0, 2]),
        np.array([[1]]),
        np.array([1]),
        returns=_network([[0], [0.5]], [[1]], [0.5], [[1, -1]], [0.5, -0.5]),
    ),
    case(
        _network([[1], [2]], [[-1]], [0], [[1, 0]], [0, 0]),
        np.array([[0], [1]]),
        np.array([0, 0]),
        returns=_network([[0], [0]], [[0]], [0], [[0, 0]], [-0.5, 0.5]),
    ),
]


def random_case(rng, size):
    tokens, width, length, units = (rng.randint(low, low + (size > 1)) for low in (2, 1, 1, 2))
    shapes = [(tokens, length), (width * length, units), (units,), (units, tokens), (tokens,)]
    table, w1, b1, w2, b2 = (
        np.round(np.clip(samples.array(rng, *shape), -1.2, 1.2), 1) for shape in shapes
    )
    # Products of tenths are hundredths, so this keeps every sum off ReLU's corner.
    net = _network(table, w1, np.round(b1 + 0.005, 3), w2, b2)
    contexts = [rng.choices(range(tokens), k=width) for _ in range(min(size, 4))]
    return case(net, np.array(contexts), np.array(rng.choices(range(tokens), k=len(contexts))))


def gradient(net, contexts, targets):
    def loss(n):
        x = n["table"][contexts].reshape(len(contexts), -1)
        logits = np.maximum(x @ n["w1"] + n["b1"], 0) @ n["w2"] + n["b2"]
        return (np.log(np.exp(logits).sum(axis=1)) - logits[range(len(x)), targets]).mean()

    return {
        name: numerical_gradient(lambda array, name=name: loss({**net, name: array}), net[name])
        for name in net
    }


def _by_hand(net, contexts, targets, through_relu):
    x = net["table"][contexts].reshape(len(contexts), -1)
    hidden = (x @ net["w1"] + net["b1"]).clip(0)
    errors = softmax(hidden @ net["w2"] + net["b2"])
    errors[range(len(x)), targets] -= 1
    errors /= len(x)
    back = through_relu(hidden, errors @ net["w2"].T)
    d_table = embed_backward(net["table"], contexts, back @ net["w1"].T)
    return _network(d_table, x.T @ back, sum(back), hidden.T @ errors, sum(errors))


@mistake
def total(net, contexts, targets):
    """That is the gradient of the total loss. Divide the first slopes by the number of examples."""
    return {name: d * len(targets) for name, d in network_gradients(net, contexts, targets).items()}


@mistake
def backwards(net, contexts, targets):
    """Every sign is wrong. The first slopes are predicted minus observed."""
    return {name: -d for name, d in network_gradients(net, contexts, targets).items()}


@mistake
def skips_relu(net, contexts, targets):
    """The output layer is right, but slopes pass through units that were off. Undo ReLU too."""
    return _by_hand(net, contexts, targets, lambda hidden, d_hidden: d_hidden)


@mistake
def relu_swapped(net, contexts, targets):
    """The output layer is right, but ReLU is not. `relu_backward` takes `hidden` first."""
    return _by_hand(net, contexts, targets, lambda hidden, slopes: relu_backward(slopes, hidden))


@mistake
def over_all_entries(net, contexts, targets):
    """You divide by the number of entries in `probs`. Divide by the number of examples."""
    slopes = network_gradients(net, contexts, targets)
    return {name: d / len(net["table"]) for name, d in slopes.items()}


@right
def written_out(net, contexts, targets):
    return _by_hand(net, contexts, targets, lambda hidden, d_hidden: d_hidden * np.sign(hidden))


@right
def example_by_example(net, contexts, targets):
    each = [_by_hand(net, contexts[[i]], targets[[i]], relu_backward) for i in range(len(targets))]
    return {name: np.mean([one[name] for one in each], axis=0) for name in net}
