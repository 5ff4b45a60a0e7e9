"""A little of what lessons do, run while the learner reads.

Browsers optimise the parts of Python that have been used. Chromium also saves the result for later
visits, but only once there is a megabyte of it, which starting up does not always reach.
"""

import inspect

import slm_core


def rehearse() -> list[str]:
    """Compile some code, train on it as text, and return what the model writes."""
    source = inspect.getsource(slm_core.engine.model)
    compile(source, "<rehearsal>", "exec")
    sentences = [slm_core.words_and_marks(line) for line in source.splitlines()]
    model = slm_core.NgramModel(3, slm_core.KneserNey()).fit(sentences)
    model.perplexity(sentences)
    return model.generate(100, seed=0)
