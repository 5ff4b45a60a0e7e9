from slm_site.outputs.events import events_html


def text(words, stream="out"):
    return {"type": "text", "text": words, "stream": stream}


def view(words, slot=None):
    return {"type": "view", "view": ["p", {}, [words]], "slot": slot}


def test_text_is_joined_by_stream_and_stays_text():
    html = events_html([text("\n<s>"), text("a"), text("b", "err")])
    assert html == '<pre class="stream">\n\n&lt;s&gt;a</pre><pre class="stream err">\nb</pre>'


def test_a_slot_keeps_its_place_and_shows_its_last_view():
    progress = {"type": "progress", "label": "Training", "done": 1, "total": 2}
    events = [view("old", "loss"), view("a"), progress, view("b"), view("new", "loss")]
    assert events_html(events) == "<p>new</p><p>a</p><p>b</p>"


def test_sliders_come_first():
    slider = {"type": "slider", "name": "<k>", "values": [0.5, 1.0, 2.0], "index": 1}
    html = events_html([text("a"), slider])
    assert html.startswith('<label class="slider"')
    assert 'max="2" step="1" value="1"><output>1</output>' in html
    assert "<k>" not in html
