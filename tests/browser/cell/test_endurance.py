"""A long sitting leaves one worker, and a page that has not grown."""

from tests.browser.learner import playground

RUN_MANY = """async (root, times) => {
    for (let run = 0; run < times; run++) {
        root.querySelector("[data-action=run]").click();
        while (root.dataset.status === "running") await new Promise((wake) => setTimeout(wake, 5));
        if (root.dataset.status !== "done") throw new Error(root.textContent);
    }
}"""


def test_200_runs_with_20_restarts_leave_nothing_behind(page, context, url):
    editor = playground(page, url)
    devtools = context.new_cdp_session(page)
    samples = []
    for _ in range(20):
        editor.start_and_wait("while True: pass")
        assert "restarted" in editor.stop()
        editor.textbox.fill("for i in range(200): print(i)")
        editor.root.evaluate(RUN_MANY, 10)
        devtools.send("HeapProfiler.collectGarbage")
        heap = devtools.send("Runtime.getHeapUsage")
        nodes = page.evaluate("document.querySelectorAll('*').length")
        samples.append((heap["usedSize"] + heap["backingStorageSize"], nodes))
    page.wait_for_timeout(3000)  # A busy worker gets two seconds' grace before it is ended.
    assert len(page.workers) == 1
    (early_bytes, early_nodes), (late_bytes, late_nodes) = samples[4], samples[-1]
    assert late_nodes == early_nodes
    # One leaked copy of the standard library would be three times this.
    assert late_bytes - early_bytes < 1_000_000


def test_200_runs_leave_nothing_behind_in_python(page, url):
    editor = playground(page, url)
    editor.run("import gc, tracemalloc\ntracemalloc.start()")
    held = []
    for _ in range(2):
        editor.textbox.fill("words = [str(i) for i in range(200)]\nprint(*words, sep='\\n')")
        editor.root.evaluate(RUN_MANY, 200)
        held.append(int(editor.run("gc.collect()\ntracemalloc.get_traced_memory()[0]")))
    assert held[0] > 0
    # One leaked list of words for each run would be forty times this.
    assert held[1] - held[0] < 30_000
