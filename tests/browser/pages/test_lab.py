"""The instruments in a real browser: their numbers are slm_core's, by mouse or by keyboard."""

import math
import re

import pytest
from playwright.sync_api import expect

import slm_core as core
from slm_site.assets.books import fetch_books
from tests.browser.axe import violations
from tests.browser.learner import add_file, cell, tab_to

# Holds back Python's replies while `window.held` is a list, as a slow machine would.
SLOW_REPLIES = """
const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(listener) {
        set.call(this, (event) => {
            if (window.held && event.data?.kind === "reply") held.push(() => listener(event));
            else listener(event);
        });
    },
});
"""


@pytest.fixture(scope="module")
def sentences():
    return core.load_corpus(next(book.path for book in fetch_books() if book.name == "alice.txt"))


@pytest.fixture(scope="module")
def train(sentences):
    return [core.words_and_marks(sentence) for sentence in sentences]


class Instrument:
    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f"[data-instrument={name}]")

    def part(self, name):
        return self.root.locator(f"[data-part={name}]")

    def field(self, name):
        return self.root.locator(f"[name={name}]")

    def settle(self, state="ready"):
        expect(self.root).to_have_attribute("data-state", state)
        return self

    def slide(self, name, value):
        values = self.field(name).get_attribute("data-values").split()
        self.field(name).fill(str(values.index(str(value))))

    def bars(self):
        self.settle()
        rows = self.root.locator(".lab-choose:visible")
        tokens, values = (rows.locator(part).all_inner_texts() for part in (".token", ".bar-value"))
        return dict(zip(tokens, values, strict=True))

    def add_file(self, name, text):
        self.root.get_by_role("button", name="Add your own text").click()
        add_file(self.page, name, text.encode())
        expect(self.field("corpus")).to_have_value(name)
        self.page.keyboard.press("Escape")

    def tab_to(self, target):
        self.page.keyboard.press("Tab")
        tab_to(self.page, target, most=40)

    def fits(self):
        return self.root.evaluate(
            """form => document.documentElement.scrollWidth <= innerWidth
                && form.scrollWidth <= form.clientWidth"""
        )


def visit(page, url, name):
    page.goto(f"{url}lab/#{name}")
    return Instrument(page, name).settle()


def likeliest(probs):
    return {
        token: f"{probs[token]:.3f}" for token in sorted(probs, key=probs.get, reverse=True)[:10]
    }


def test_the_inspector_shows_slm_cores_numbers(page, url, train):
    lab = visit(page, url, "inspector")
    model = core.NgramModel(3, core.KneserNey()).fit(train)
    lab.field("prompt").fill("Said the")
    assert lab.bars() == likeliest(model.distribution(("said", "the")))

    lab.root.get_by_role("button", name="Why queen?").click()
    counts = model.counts(("said", "the"))
    cells = lab.settle().part("evidence").locator("td").all_inner_texts()
    assert cells[0] == f"{counts['queen']} of {sum(counts.values())}"
    assert cells[-1] == f"{model.probability('queen', ('said', 'the')):.3f}"
    expect(lab.part("evidence").locator("mark")).to_have_text(["said the Queen"] * 3)

    lab.field("sentence").fill("the queen ate a zebra")
    tokens = ["the", "queen", "ate", "a", "zebra"]
    shown = lab.settle().root.locator(".lab-bits").all_inner_texts()
    assert shown == [f"{bits:.1f}" for _, bits in model.surprisals(tokens)]
    expect(lab.part("verdict")).to_contain_text(f"Perplexity {model.perplexity([tokens]):,.1f}")

    lab.root.get_by_role("radio", name="2").check()
    lab.field("smoothing").select_option("add-k")
    for name, value in {"k": 0.1, "temperature": 0.5, "top_k": 7, "top_p": 0.8}.items():
        lab.slide(name, value)
    probs = core.NgramModel(2, core.AddK(0.1)).fit(train).distribution(("the",))
    odds = core.top_p(core.top_k(core.apply_temperature(probs, 0.5), 7), 0.8)
    assert lab.bars() == dict.fromkeys(likeliest(probs), "cut") | likeliest(odds)


def test_the_inspector_works_by_keyboard_on_a_phone(new_context, url, train):
    page = new_context(viewport={"width": 360, "height": 700}).new_page()
    lab = visit(page, url, "inspector")
    lab.tab_to(lab.field("smoothing"))
    page.keyboard.press("Home")
    lab.settle().tab_to(lab.field("prompt"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("the mock")
    assert lab.bars() == likeliest(core.NgramModel(3).fit(train).distribution(("the", "mock")))
    lab.tab_to(lab.root.locator(".lab-choose").first)
    page.keyboard.press("Enter")
    expect(lab.field("prompt")).to_have_value("the mock turtle")
    expect(lab.settle().root.locator(".lab-choose").first).to_be_focused()

    lab.tab_to(lab.field("top_k"))
    page.keyboard.press("Home")
    assert list(lab.bars().values())[:2] == ["1.000", "cut"]
    lab.tab_to(lab.part("write"))
    page.keyboard.press("Enter")
    greedy = core.NgramModel(3).fit(train).generate(60, prompt=["mock", "turtle"], top_k=1)
    start, end = core.copied_spans(greedy, train)[0]
    first_mark = lab.root.locator(".lab-sample mark").first.inner_text()
    assert core.words_and_marks(first_mark) == greedy[start:end]

    lab.tab_to(lab.part("scored").get_by_role("button").first)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    second = lab.part("scored").locator(".token").nth(1).inner_text()
    expect(lab.part("scored-evidence")).to_contain_text(f"Probability of {second}")
    assert lab.fits()


def test_the_tokenizer_by_keyboard_on_a_phone(new_context, url, sentences):
    page = new_context(viewport={"width": 360, "height": 700}).new_page()
    lab = visit(page, url, "tokenizer")
    text = "The <s> thinks " + "w" * 70
    lab.tab_to(lab.field("text"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)
    lab.tab_to(lab.field("merges"))
    page.keyboard.press("ArrowRight")
    encoder = core.BytePairEncoder(210).fit(" ".join(sentences))
    column = lab.settle().root.get_by_role("group", name="Byte pairs")
    expected = [token.replace(" ", "␣") for token in encoder.tokenize(text)]
    assert column.locator(".token").all_inner_texts() == expected
    expect(column).to_contain_text(f"{len(expected)} tokens · vocabulary {len(encoder.vocabulary)}")
    expect(lab.part("chart").get_by_role("img")).to_have_accessible_name(
        re.compile(f"210 merges[^.]*{encoder.lengths[-1]:,}")
    )
    assert lab.fits()


def test_a_whole_game_by_keyboard_on_a_phone(new_context, url, train):
    page = new_context(viewport={"width": 360, "height": 700}).new_page()
    lab = visit(page, url, "guess")
    model = core.NgramModel(3, core.KneserNey()).fit(core.split_corpus(train, validation=0)[0])
    yours, models = [], []
    for number in range(1, 11):
        expect(lab.settle().part("round")).to_have_text(f"Round {number} of 10")
        buttons = lab.part("options").get_by_role("button")
        options = buttons.all_inner_texts()[:4]
        lead = core.words_and_marks(lab.part("lead").inner_text())[:-1]
        lab.tab_to(buttons.first)
        page.keyboard.press("Enter")
        answer = lab.part("lead").locator("mark").inner_text()
        chances = {option: model.probability(option, ["<s>", *lead]) for option in options}
        yours.append(core.surprisal(0.7 if answer == options[0] else 0.1))
        models.append(core.surprisal(core.normalise(chances)[answer]))
        expect(lab.part("result")).to_contain_text(f": {models[-1]:.2f} bits")
        assert lab.fits()
        if number < 10:
            page.keyboard.press("Enter")
    means = [math.fsum(bits) / 10 for bits in (yours, models)]
    expected = [f"{figure:.2f}" for mean in means for figure in (mean, 2**mean)]
    assert lab.part("score").locator("td").all_inner_texts()[:4] == expected
    page.keyboard.press("Enter")
    expect(lab.part("round")).to_have_text("Round 1 of 10")


def test_odd_corpora_of_the_learners_own(page, url):
    lab = visit(page, url, "inspector")
    lab.add_file("chinese.txt", "猫坐在垫子上。狗在家里睡觉。" * 9)
    expect(lab.root.get_by_role("radio", name="Characters")).to_be_checked()
    lab.field("prompt").fill("猫坐")
    assert next(iter(lab.bars())) == "在"
    lab.add_file("one.txt", "hello")
    assert "l" in lab.bars()
    expect(lab.part("context")).to_contain_text("never met that")

    game = Instrument(page, "guess")
    game.part("start").click()
    expect(game.settle("message").part("summary")).to_contain_text("one.txt is too short")

    lab.add_file("stars.txt", "*** *** ***")
    expect(lab.settle("message").part("summary")).to_contain_text("has no words")
    expect(lab.part("body")).to_be_hidden()
    lab.field("corpus").select_option("slm-corpus.csv")
    lab.settle().field("prompt").fill("sat on")
    assert next(iter(lab.bars())) == "the"

    game.root.get_by_role("button", name="Add your own text").click()
    page.get_by_role("button", name=re.compile("Remove.*one.txt")).click()
    expect(game.settle().field("corpus")).to_have_value("alice.txt")


def test_a_late_answer_never_overwrites_a_newer_one(page, url, train):
    page.add_init_script(SLOW_REPLIES)
    lab = visit(page, url, "inspector")

    def while_an_answer_is_late(first, then):
        page.evaluate("window.held = []")
        first()
        page.wait_for_function("() => held.length")
        then()
        page.evaluate("() => { const late = held; held = null; late.forEach((send) => send()); }")

    # The late answer has an example prompt, which must not replace what was typed since.
    while_an_answer_is_late(
        lambda: lab.slide("top_k", 1),
        lambda: (lab.field("prompt").fill("said the"), lab.slide("top_k", 0)),
    )
    model = core.NgramModel(3, core.KneserNey()).fit(train)
    assert lab.bars() == likeliest(model.distribution(("said", "the")))
    expect(lab.field("prompt")).to_have_value("said the")

    while_an_answer_is_late(
        lab.part("write").click, lambda: lab.field("corpus").select_option("slm-corpus.csv")
    )
    expect(lab.settle().part("sample")).to_be_empty()


@pytest.mark.parametrize("host", ["lan_url", "isolated_url"])
def test_training_can_be_cancelled_and_the_settings_outlive_python(page, request, host, train):
    lab = visit(page, request.getfixturevalue(host), "inspector")
    lab.field("prompt").fill("said the")
    lab.root.get_by_role("radio", name="5").check()
    # Cancel from inside the page, so that training cannot finish before the click arrives.
    lab.settle().part("cancel").evaluate(
        """cancel => new MutationObserver((_, observer) => {
            if (!cancel.hidden) { observer.disconnect(); cancel.click(); }
        }).observe(cancel, { attributes: true })"""
    )
    lab.field("corpus").select_option("moby-dick.txt")
    expect(lab.settle("message").part("summary")).to_contain_text("Cancelled")
    lab.field("corpus").select_option("alice.txt")
    model = core.NgramModel(5, core.KneserNey()).fit(train)
    assert lab.bars() == likeliest(model.distribution(("<s>", "said", "the")))


def lesson_with(site, name):
    pages = sorted(site.glob("week-*/index.html"))
    marker = f'data-instrument="{name}"'
    return next(page.parent.name for page in pages if marker in page.read_text("utf-8")) + "/"


@pytest.mark.parametrize("name", ["inspector", "tokenizer", "guess"])
def test_in_a_lesson_it_waits_to_be_opened(page, url, site, name):
    books = []
    page.context.on("request", lambda sent: "alice" in sent.url and books.append(sent.url))
    page.goto(url + lesson_with(site, name))
    lab = Instrument(page, name)
    assert cell(page).run("print('up')") == "up"
    lab.settle("closed")
    assert not books
    lab.part("start").click()
    expect(lab.settle().part("body")).to_be_visible()
    assert books


def test_it_carries_on_after_a_cell_kills_python(page, url, site, train):
    page.goto(url + lesson_with(site, "inspector"))
    lab = Instrument(page, "inspector")
    lab.part("start").click()
    lab.settle()
    assert "restarted" in cell(page).run("import os\nos._exit(1)")
    lab.field("prompt").fill("the")
    assert lab.bars() == likeliest(core.NgramModel(2).fit(train).distribution(("the",)))


def test_with_scripts_off_it_says_what_it_is(new_context, url, site):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(url + lesson_with(site, "inspector"))
    lab = Instrument(page, "inspector")
    assert "Next-word inspector" in lab.root.inner_text()
    assert "needs JavaScript" in lab.root.inner_text()
    assert not lab.root.locator(":is(button, input, select):visible").count()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_open_instruments_are_accessible_at_320_px(new_context, url, scheme):
    page = new_context(viewport={"width": 320, "height": 700}, color_scheme=scheme).new_page()
    inspector = visit(page, url, "inspector")
    inspector.field("sentence").fill("the zebra said")
    inspector.settle().part("write").click()
    for name in ("tokenizer", "guess"):
        lab = Instrument(page, name)
        lab.part("start").click()
        lab.settle()
    assert violations(page, "main") == []
    assert inspector.fits()


def test_a_table_is_trained_on_the_column_that_is_picked(page, url):
    lab = visit(page, url, "inspector")
    table = "id,title,review,stars\n" + "1,very good film,the cat sat down,5\n" * 3
    lab.add_file("reviews.csv", table)
    expect(lab.settle("message").part("summary")).to_contain_text("Choose its column")
    assert violations(page, "[data-instrument=inspector]") == []
    lab.root.get_by_role("radio", name="review the cat").check()
    lab.settle().field("prompt").fill("the")
    assert next(iter(lab.bars())) == "cat"
    lab.root.get_by_role("radio", name="title very good").check()
    lab.field("prompt").fill("very")
    assert next(iter(lab.bars())) == "good"
    lab.field("corpus").select_option("slm-corpus.csv")
    expect(lab.settle().part("table")).to_be_hidden()

    lab.root.get_by_role("button", name="Add your own text").click()
    add_file(page, "more.csv", table.encode())
    page.get_by_role("dialog").get_by_role("radio", name="review the cat").check()
    expect(page.get_by_role("dialog")).to_contain_text("column=3")
    page.keyboard.press("Escape")
    expect(lab.field("corpus")).to_have_value("more.csv")
    expect(lab.settle().part("summary")).to_contain_text("Trained on 12 tokens")
