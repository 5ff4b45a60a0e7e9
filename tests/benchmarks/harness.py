"""Times things side by side, and prints one row for each comparison."""

import gc
import statistics
import time

COLUMNS = "{:<58} {:>10} {:>10} {:>9} {:>11}  {}"


def heading(title):
    print("\n" + COLUMNS.format(title, "ours", "peer", "ratio", "target", "").rstrip(), flush=True)


def timed(function, clock=time.perf_counter):
    """Turn `function` into a measurement: a function that returns the seconds it took."""

    def measure():
        gc.collect()
        started = clock()
        result = function()  # Held until the clock is read, so that freeing it is not counted.
        seconds = clock() - started
        del result
        return seconds

    return measure


def medians(*measurements, rounds=5):
    """Take the measurements in turn, so that all meet the same noise; return their medians."""
    results = [[measure() for measure in measurements] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def compare(task, ours, peer, *, target=None, rounds=5, clock=time.perf_counter):
    """Time two functions, interleaved, and print their row."""
    row(task, *medians(timed(ours, clock), timed(peer, clock), rounds=rounds), target=target)


def row(task, ours, peer=None, *, target=None, limit=None, unit="s"):
    """Print a row. Less is better: `target` is the least peer/ours, `limit` the most for ours."""
    ratio = None if peer is None else peer / ours
    goals = {}
    if target is not None:
        goals[f">= {target:,g}x"] = ratio >= target
    if limit is not None:
        goals[f"<= {_amount(limit, unit)}"] = ours <= limit
    cells = (
        _amount(ours, unit),
        "" if peer is None else _amount(peer, unit),
        "" if ratio is None else f"{_number(ratio)}x",
        ", ".join(goals),
        ("met" if all(goals.values()) else "NOT MET") if goals else "",
    )
    print(COLUMNS.format(f"  {task}", *cells).rstrip(), flush=True)


def _amount(value, unit):
    if unit == "s" and value < 1:
        value, unit = value * 1e3, "ms"
    elif unit == "bytes":
        value, unit = (value / 1e6, "MB") if value >= 1e6 else (value / 1e3, "KB")
    return f"{_number(value)} {unit}".rstrip()


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
