"""The n-gram language model: fit it, ask it, score text with it, let it write.

It is built for speed. To see how it works, read `slm_core.ngram` and `slm_core.kneser_ney`.
"""

import math
import random
from collections.abc import KeysView, Sequence
from itertools import chain

from slm_core.checks import Sentences, batches, check_predicted, checked_tokens, token_lists
from slm_core.engine import generation
from slm_core.engine.counts import Counts, collector_paused, count_ngrams
from slm_core.engine.estimator import Estimator
from slm_core.engine.levels import Evidence
from slm_core.engine.reshaping import reshaped_draw
from slm_core.engine.table import Context
from slm_core.likelihood import surprisal
from slm_core.markers import BOS, EOS, escape_markers
from slm_core.smoothing import Smoothing

MAX_ORDER = 100


class NgramModel:
    """A model that predicts each token from the `order - 1` tokens before it.

    `smoothing` is `AddK()`, `Interpolated()`, `KneserNey()`, or None for plain counts.

    >>> model = NgramModel(order=2).fit([["the", "cat", "sat", "on", "the", "mat"]])
    >>> model.distribution(("the",))
    {'cat': 0.5, 'mat': 0.5}
    >>> model.generate(3, prompt=["cat"], seed=1)
    ['sat', 'on', 'the']
    """

    def __init__(self, order: int = 3, smoothing: Smoothing | None = None) -> None:
        if not isinstance(order, int) or not 1 <= order <= MAX_ORDER:
            raise ValueError(f"The order must be a whole number, 1 to {MAX_ORDER}, not {order!r}.")
        if not isinstance(smoothing, Smoothing | None):
            raise TypeError(
                "smoothing must be AddK(), Interpolated(), KneserNey() or None, "
                f"brackets included, not {smoothing!r}."
            )
        self._order = order
        self._smoothing = smoothing
        self._estimator: Estimator | None = None

    def __repr__(self) -> str:
        return f"NgramModel(order={self.order}, smoothing={self.smoothing})"

    @property
    def order(self) -> int:
        """The n of the n-grams: one more than the number of tokens of context."""
        return self._order

    @property
    def smoothing(self) -> Smoothing | None:
        """The smoothing rule. To try another, see `with_smoothing`."""
        return self._smoothing

    @property
    def vocabulary(self) -> KeysView[str]:
        """All that can be predicted: `<unk>`, `</s>`, then words in order of first appearance."""
        return self.estimator.counts.vocabulary.keys()

    @property
    def estimator(self) -> Estimator:
        """The tables and levels inside a fitted model."""
        if self._estimator is None:
            raise ValueError("This model has learned nothing yet: call model.fit(sentences) first.")
        return self._estimator

    def fit(self, sentences: Sentences) -> "NgramModel":
        """Learn from token lists, replacing anything learned before, and return the model."""
        with collector_paused():
            self._estimator = Estimator(count_ngrams(sentences, self.order), self.smoothing)
        return self

    @classmethod
    def from_counts(cls, counts: Counts, smoothing: Smoothing | None) -> "NgramModel":
        """Return a fitted model on counts that were already made."""
        model = cls(counts.longest.length + 1, smoothing)
        model._estimator = Estimator(counts, smoothing)
        return model

    def with_smoothing(self, smoothing: Smoothing | None) -> "NgramModel":
        """Return a model with the same counts and another smoothing, without counting again."""
        return self.from_counts(self.estimator.counts, smoothing)

    def context_after(self, tokens: Sequence[str]) -> tuple[str, ...]:
        """Return the context that follows `tokens`, the text at the start of a sentence."""
        return self._ending([BOS, *escape_markers(tokens)])

    def probability(self, token: str, context: Sequence[str] = ()) -> float:
        """Return the probability of `token` after `context`. An unknown word counts as `<unk>`."""
        check_predicted(token)
        model, history = self.estimator, self._history(context)
        return 0.0 if token == BOS else model.probability(model.counts.id_of(token), history)

    def distribution(self, context: Sequence[str] = ()) -> dict[str, float]:
        """Return the probability of every token that can follow `context`. They sum to 1."""
        return self.estimator.distribution(self._history(context))

    def counts(self, context: Sequence[str] = ()) -> dict[str, int]:
        """Return how often each token followed `context` in the training text."""
        counts, history = self.estimator.counts, self._history(context)
        tally = counts.table(len(history)).counts(history)
        return {counts.tokens[token]: count for token, count in tally.items()}

    def explain(self, token: str, context: Sequence[str] = ()) -> list[Evidence]:
        """Return the counts behind a probability, for each context used, longest first.

        What the shares leave of the probability is the part that smoothing gives to every token.
        """
        check_predicted(token)
        model, ending = self.estimator, self._ending(context)
        levels = model.evidence(model.counts.id_of(token), self._history(ending))
        return [
            Evidence(ending[len(ending) - length :], seen, total, share)
            for length, seen, total, share in levels
        ]

    def surprisals(self, sentence: Sequence[str]) -> list[tuple[str, float]]:
        """Return each token of one sentence, and then `</s>`, with its surprisal in bits."""
        tokens = checked_tokens(sentence, "sentence")
        bits = map(surprisal, self.estimator.probabilities([tokens]))
        return list(zip([*tokens, EOS], bits, strict=True))

    def log_likelihood(self, sentences: Sentences) -> float:
        """Return log2 of the probability of all the token lists: -inf if one is impossible."""
        return self._score(sentences)[0]

    def likelihood(self, sentences: Sentences) -> float:
        """Return the probability of all the token lists. On a long text it underflows to 0."""
        return math.exp2(self.log_likelihood(sentences))

    def cross_entropy(self, sentences: Sentences) -> float:
        """Return the mean surprisal in bits, counting each token and each sentence end."""
        log_likelihood, predictions = self._score(sentences)
        return 0 - log_likelihood / predictions

    def perplexity(self, sentences: Sentences) -> float:
        """Return 2 to the power of the cross-entropy. `surprisals` shows why one is infinite."""
        bits = self.cross_entropy(sentences)
        return math.exp2(bits) if bits < 1024 else math.inf

    def bits_per_character(self, sentences: Sentences, characters: int | None = None) -> float:
        """Return the total surprisal divided by the number of characters in the text.

        By default that is the length of all tokens, plus 1 for each sentence end. If the
        tokenizer dropped something, such as spaces, pass the true number as `characters`.
        """
        texts = token_lists(sentences)
        bits = 0 - self.log_likelihood(texts)
        if characters is None:
            characters = sum(map(len, chain.from_iterable(texts))) + len(texts)
        if characters < 1:
            raise ValueError(f"characters must be at least 1, not {characters}.")
        return bits / characters

    def generate(
        self,
        length: int = 50,
        *,
        prompt: Sequence[str] = (),
        temperature: float = 1.0,
        top_k: int | None = None,
        top_p: float | None = None,
        seed: int | None = None,
    ) -> list[str]:
        """Return `length` new tokens to follow `prompt`, running on over sentence ends.

        Temperature 0 is greedy. No marker is ever returned.
        """
        sentences = self.generate_sentences(
            length, prompt=prompt, temperature=temperature, top_k=top_k, top_p=top_p, seed=seed
        )
        return list(chain.from_iterable(sentences))

    def generate_sentences(
        self,
        length: int = 50,
        *,
        prompt: Sequence[str] = (),
        temperature: float = 1.0,
        top_k: int | None = None,
        top_p: float | None = None,
        seed: int | None = None,
    ) -> list[list[str]]:
        """Return the tokens of `generate` as one list for each sentence.

        The first list finishes the prompt, so it may be empty. The last is cut off at `length`.
        """
        _check_sampling(length, temperature, top_k, top_p)
        model, rng = self.estimator, random.Random(seed).random
        start = list(model.counts.encode(checked_tokens(prompt, "prompt")))
        if temperature != 1 or top_k or top_p:
            draw = reshaped_draw(model, rng, temperature, top_k, top_p)
        elif self.smoothing is None:
            return generation.write_from_counts(model, length, start, rng)
        else:
            draw = generation.level_by_level(model, rng)
        return generation.write(model, length, start, draw)

    def _history(self, context: Sequence[str]) -> Context:
        return tuple(map(self.estimator.counts.id_of, self._ending(context)))

    def _ending(self, context: Sequence[str]) -> tuple[str, ...]:
        """Return the end of `context` that matters, padded if a sentence starts in it."""
        length = self.order - 1
        tokens = checked_tokens(context, "context")[-length:] if length else []
        for index in reversed(range(len(tokens))):
            if tokens[index] in (BOS, EOS):
                return (BOS,) * (length - len(tokens) + index + 1) + tuple(tokens[index + 1 :])
        return tuple(tokens)

    def _score(self, sentences: Sentences) -> tuple[float, int]:
        """Return the log-likelihood of the sentences, and the number of predictions in them."""
        total, predictions = 0.0, 0
        for batch in batches(sentences):
            probabilities = self.estimator.probabilities(token_lists(batch))
            predictions += len(probabilities)
            if min(probabilities) == 0:
                return -math.inf, predictions
            total += math.fsum(map(math.log2, probabilities))
        if not predictions:
            raise ValueError("There is no text to score: give at least one list of tokens.")
        return total, predictions


def _check_sampling(
    length: int, temperature: float, top_k: int | None, top_p: float | None
) -> None:
    if not isinstance(length, int) or length < 0:
        raise ValueError(f"The length must be a whole number of tokens, 0 or more, not {length!r}.")
    if not 0 <= temperature < math.inf:
        raise ValueError(f"The temperature must be 0 (greedy) or above, not {temperature}.")
    if top_k is not None and (not isinstance(top_k, int) or top_k < 1):
        raise ValueError(f"top_k must be a whole number, 1 or more, not {top_k!r}.")
    if top_p is not None and not 0 < top_p <= 1:
        raise ValueError(f"top_p must be above 0 and at most 1, not {top_p}.")
