"""Drawing the next token with a temperature, top-k or top-p."""

from slm_core.engine.counts import END
from slm_core.engine.estimator import Estimator
from slm_core.engine.generation import Draw, Random
from slm_core.engine.layers import Layer
from slm_core.engine.ranking import Run, draw_from_top
from slm_core.engine.table import SHORT_ROW, Context


def reshaped_draw(
    model: Estimator, random: Random, temperature: float, top_k: int | None, top_p: float | None
) -> Draw:
    """Return a draw that applies the temperature, then top-k, then top-p."""
    power = 1 / temperature if temperature else 1.0
    top_k = top_k if temperature else 1
    needs_base = model.smoothing is not None or model.length == 0
    base = Layer(dict(enumerate(model.base)), 0, None, power) if needs_base else None
    remembered: dict[Context, Layer] = {}

    def draw(history: Context, may_end: bool) -> int:
        layer = base
        for level in model.above_base(history):
            context = level.context_in(history)
            if context in remembered:
                layer = remembered[context]
            elif row := level.table.row(context):
                left = level.leftover(context)
                layer = Layer(level.shares(context), left, layer if left else None, power)
                if len(row) > SHORT_ROW:
                    remembered[context] = layer
        assert layer
        if top_k or top_p:
            return draw_from_top(_runs(layer, may_end), random, top_k, top_p)
        return _draw_from_all(layer, random, model.probability(END, history) if may_end else 0.0)

    return draw


def _draw_from_all(layer: Layer, random: Random, ending: float) -> int:
    peak = max(ending, layer.peak)
    stop = (ending / peak) ** layer.power
    go_on = (layer.peak / peak) ** layer.power * layer.total
    return END if random() * (stop + go_on) < stop else layer.draw(random)


def _runs(top: Layer, may_end: bool) -> list[Run]:
    """Return a run for each layer that adds words, and one for `</s>` if it may be drawn."""
    runs = []
    layer: Layer | None = top
    above, scale = None, 1.0
    while layer and scale:
        if len(layer.own) > len(above.own if above else ()):
            runs.append(Run(layer, scale, above))
        if may_end and layer.has_ending:
            # Sharing its layer's scale keeps a tie with one of that layer's words exact.
            runs.append(Run(layer.ending_alone, scale, None))
            may_end = False
        above, scale, layer = layer, scale * layer.left, layer.below
    return runs
