"""Run a fair experiment

You have a corpus with some repeated documents in it. You want to find the best order for a model,
and report how well that model predicts new text. Put the steps in order.
"""

ORDER = [
    CLEAN := "Remove the duplicates",
    SPLIT := "Split the corpus into three parts",
    TRAIN := "Build the vocabulary and count, for each order",
    CHOOSE := "Pick the order with the lowest validation perplexity",
    REPORT := "Measure perplexity on the test set",
]
WRONG = {
    (SPLIT, CLEAN): "Once you have split, two copies of a document may be in different parts.",
    (TRAIN, SPLIT): "If you count before you split, the models have seen the held-out text.",
    (CHOOSE, TRAIN): "There is no perplexity to compare until the models are trained.",
    (REPORT, CHOOSE): "A test score that you see before choosing can sway the choice.",
}
HINTS = ["At each step, ask whether held-out text could influence something that it should not."]
EXPLANATION = """
Nothing from the held-out text reaches the counts, and nothing from the test set reaches your
choice. The last number is one that you can report.
"""
