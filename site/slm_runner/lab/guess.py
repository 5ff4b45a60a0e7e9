"""Guess against the model: both bet on the next token of text that the model has not seen."""

import math
import random
from collections import Counter
from functools import lru_cache
from itertools import chain
from statistics import fmean
from typing import Any, NamedTuple

from slm_core import (
    BOS,
    CorpusError,
    KneserNey,
    NgramModel,
    normalise,
    split_corpus,
    surprisal,
)
from slm_runner.charts.bars import draw_bars
from slm_runner.charts.tokens import chip, chips, visible
from slm_runner.controls import progress
from slm_runner.lab.corpus import WORDS, Corpus, Tokenized
from slm_runner.lab.wording import chance, fixed, note, plural, table
from slm_runner.view import View, element

ROUNDS = 10
OPTIONS = 4
_NEIGHBOURS = 6
_LONGEST_LEAD = 40


class Opponent(NamedTuple):
    """A model, the sentences that it never saw, and its tokens from commonest to rarest."""

    text: Tokenized
    model: NgramModel
    held_out: list[list[str]]
    ranked: list[str]
    rank: dict[str, int]


class Round(NamedTuple):
    """The start of a sentence, the token that came next, and that token among decoys."""

    lead: list[str]
    answer: str
    options: list[str]


class Result(NamedTuple):
    """The probabilities that each player gave to the options of a round."""

    round: Round
    yours: dict[str, float]
    models: dict[str, float]

    @property
    def bits(self) -> tuple[float, float]:
        """The learner's surprisal at the answer, and the model's."""
        return surprisal(self.yours[self.round.answer]), surprisal(self.models[self.round.answer])


@lru_cache(maxsize=1)
def opponent(corpus: Corpus) -> Opponent:
    """Train a Kneser-Ney trigram on nine tenths of the corpus."""
    text = corpus.tokenized()
    if len(text.tokens) < 2:
        raise _too_short(corpus)
    train, _, held_out = split_corpus(text.tokens, validation=0, test=0.1)
    counts = Counter(chain.from_iterable(train))
    ranked = [token for token, _ in counts.most_common() if token[0].isalpha()]
    if len(ranked) < OPTIONS:
        raise _too_short(corpus)
    model = NgramModel(3, KneserNey()).fit(progress(train, "Training"))
    return Opponent(text, model, held_out, ranked, {token: n for n, token in enumerate(ranked)})


def _too_short(corpus: Corpus) -> CorpusError:
    return CorpusError(
        f"{corpus.name} is too short for this game, which needs some sentences to train on "
        "and others to hold back. Choose a longer text."
    )


def deal(corpus: Corpus, seed: int) -> list[Round]:
    """Return the rounds of one game.

    The decoys are about as common as the answer, so that only the context can tell them apart.
    """
    _, _, held_out, ranked, rank = opponent(corpus)
    rng = random.Random(seed)
    places = [
        (number, at)
        for number in rng.sample(range(len(held_out)), min(200, len(held_out)))
        for at, token in enumerate(held_out[number])
        if at and token in rank
    ]
    if not places:
        raise _too_short(corpus)
    rounds = []
    # In the order of the text, so that no round shows the answer to a later one.
    for number, at in sorted(rng.sample(places, min(ROUNDS, len(places)))):
        answer = held_out[number][at]
        near = ranked[max(0, rank[answer] - _NEIGHBOURS) : rank[answer] + _NEIGHBOURS + 1]
        decoys = rng.sample([token for token in near if token != answer], OPTIONS - 1)
        rounds.append(Round(held_out[number][:at], answer, sorted([answer, *decoys])))
    return rounds


def play(corpus: Corpus, request: dict[str, Any]) -> dict[str, Any]:
    """Return the game after `bets`, each `{"option": index or None, "stake": probability}`."""
    text, model, held_out, _, _ = opponent(corpus)
    rounds = deal(corpus, request["seed"])
    results = [_settle(model, one, bet) for one, bet in zip(rounds, request["bets"], strict=False)]
    revealed = request.get("revealed") and bool(results)
    number = min(len(results) - 1 if revealed else len(results), len(rounds) - 1)
    current = rounds[number]
    stake = request["stake"]
    right, wrong = surprisal(stake), surprisal((1 - stake) / (OPTIONS - 1))
    trained = len(text.tokens) - len(held_out)
    return {
        "summary": f"Trained on {plural(trained, 'sentence')}; {len(held_out):,} held out.",
        "round": f"Round {number + 1} of {len(rounds)}",
        "lead": _lead(text, current, revealed=bool(revealed)),
        "options": [visible(option) for option in current.options],
        "stakes": f"You pay {right:.2f} bits if you are right, and {wrong:.2f} if you are wrong.",
        "result": _reveal(model, results[-1]) if revealed else "",
        "verdict": _verdict(results[-1]) if revealed else "",
        "over": len(results) == len(rounds),
        "score": _scoreboard(results, over=len(results) == len(rounds)) if results else "",
    }


def _settle(model: NgramModel, one: Round, bet: dict[str, Any]) -> Result:
    stake = 1 / OPTIONS if bet["option"] is None else bet["stake"]
    yours = {
        option: stake if index == bet["option"] else (1 - stake) / (OPTIONS - 1)
        for index, option in enumerate(one.options)
    }
    context = model.context_after(one.lead)
    models = normalise({option: model.probability(option, context) for option in one.options})
    return Result(one, yours, models)


def _lead(text: Tokenized, one: Round, *, revealed: bool) -> View:
    longest = _LONGEST_LEAD if text.unit == WORDS else 4 * _LONGEST_LEAD
    lead = ("…" if len(one.lead) > longest else "") + text.join(one.lead[-longest:])
    blank = element("mark", one.answer) if revealed else element("span", "?", class_="lab-blank")
    return element("p", lead + text.gap_before(one.answer), blank, class_="lab-sample", dir="auto")


def _verdict(result: Result) -> str:
    answer = result.round.answer
    yours, models = result.bits
    return (
        f"It was “{answer}”. You gave it {chance(result.yours[answer])}, a surprisal of "
        f"{yours:.2f} bits. The model gave it {chance(result.models[answer])}: {models:.2f} bits."
    )


def _reveal(model: NgramModel, result: Result) -> View:
    seen = [BOS, *result.round.lead][1 - model.order :]
    return element(
        "div",
        element("p", _verdict(result), class_="lab-verdict"),
        draw_bars({"You": result.yours, "Model": result.models}, maximum=1).view,
        note(
            "The model saw only ", chips(seen), ". Its four probabilities are scaled to sum to 1."
        ),
    )


def _scoreboard(results: list[Result], *, over: bool) -> View:
    you, model = (fmean(bits) for bits in zip(*(result.bits for result in results), strict=True))
    players = {"You": you, "The model": model, "Blind guessing": surprisal(1 / OPTIONS)}
    rows = [[name, fixed(bits, 2), fixed(math.exp2(bits), 2)] for name, bits in players.items()]
    standing = table([f"After {plural(len(results), 'round')}", "Mean bits", "Perplexity"], rows)
    if not over:
        return element("div", standing, note("Lower is better."))
    outcome = "You win." if you < model else "The model wins."
    history = [
        [chip(result.round.answer), *(fixed(b, 2) for b in result.bits)] for result in results
    ]
    return element(
        "div",
        standing,
        element(
            "p",
            element("strong", "A draw." if fixed(you, 2) == fixed(model, 2) else outcome),
            " Each round cost you −log₂ of the probability that you gave the true token: its "
            f"surprisal. The mean, {you:.2f} bits, is your cross-entropy. Two to that power is "
            f"your perplexity: you did as well as a blind guess among {math.exp2(you):.2f} "
            f"options, and the model among {math.exp2(model):.2f}. With only {OPTIONS} options "
            "to choose from, these figures are far lower than over a whole vocabulary.",
            class_="lab-verdict",
        ),
        table(["Answer", "Your bits", "Model's bits"], history),
    )
