"""Show a recorded run as the page would have left it."""

import json
from typing import Any

from markupsafe import Markup

from slm_runner.view import to_html

Event = dict[str, Any]

_STREAMS = {"out": "stream", "err": "stream err"}
_SLIDER = Markup(
    '<label class="slider" data-slider="{event}"><span>{name}</span>'
    '<input type="range" disabled min="0" max="{last}" step="1" value="{index}">'
    "<output>{value}</output></label>"
)


def settle(events: list[Event]) -> list[Event]:
    """Return what is left on show: sliders first, text joined, the last view of each slot."""
    sliders: dict[str, Event] = {}
    shown: list[Event] = []
    slots: dict[str, int] = {}
    for event in events:
        match event:
            case {"type": "slider", "name": name}:
                sliders[name] = event
            case {"type": "text"} if shown and shown[-1].get("stream") == event["stream"]:
                shown[-1] = event | {"text": shown[-1]["text"] + event["text"]}
            case {"type": "view", "slot": slot} if slot in slots:
                shown[slots[slot]] = event
            case {"type": "text" | "view"}:
                if event.get("slot") is not None:
                    slots[event["slot"]] = len(shown)
                shown.append(event)
    return [*sliders.values(), *shown]


def events_html(events: list[Event]) -> Markup:
    """Return the HTML of a cell's output."""
    return Markup().join(map(_html, settle(events)))


def _html(event: Event) -> Markup:
    if event["type"] == "view":
        return Markup(to_html(event["view"]))
    if event["type"] == "text":
        # HTML drops a newline that follows <pre>, so give it one to drop.
        return Markup('<pre class="{}">\n{}</pre>').format(_STREAMS[event["stream"]], event["text"])
    values, index = event["values"], event["index"]
    return _SLIDER.format(
        event=json.dumps(event),
        name=event["name"],
        last=len(values) - 1,
        index=index,
        value=str(values[index]).removesuffix(".0"),
    )
