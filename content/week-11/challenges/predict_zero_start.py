"""Predict: starting from zero

Last week's weights all started at zero, and training went well. This code tries the same on a tiny
network. It prints the name of each array that has any slope other than zero, and so would move in
the first step. What does it print?
"""

STARTER = """
import numpy as np

net = {
    "table": np.zeros((3, 2)),
    "w1": np.zeros((2, 4)),
    "b1": np.zeros(4),
    "w2": np.zeros((4, 3)),
    "b2": np.zeros(3),
}
contexts, targets = np.array([[1], [2]]), np.array([2, 0])
slopes = network_gradients(net, contexts, targets)
print(*[name for name in net if slopes[name].any()])
"""
ANSWER = "`b2`"
OPTIONS = {
    ANSWER: "",
    "`w2 b2`": "A weight's slope is its input times the slope after it. What are `w2`'s inputs?",
    "`b1 b2`": "To reach `b1`, a slope has to pass back through `w2`. What is it multiplied by?",
    "`table w1 b1 w2 b2`": "Slopes are multiplied by weights and inputs, and all of those are 0.",
}
PREDICTS = True
HINTS = ["Predicted minus observed is not zero. Follow it backwards, and see what multiplies it."]
EXPLANATION = """
Every other slope is multiplied by a zero on its way, at this step and at every later one. With only
its output biases to move, the network can become no more than a unigram model. Starting all the
weights at some other single value is little better: the hidden units would get equal slopes, and
stay copies of one another. Random starting weights solve both problems.
"""
