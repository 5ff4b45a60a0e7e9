"""The guards that every other browser test leans on must be able to fail."""

from tests.browser.hosting import on_lan, serve


def test_stray_requests_and_uncaught_errors_are_noticed(page, problems, tmp_path):
    (tmp_path / "index.html").write_text('<img src="/logo.png"><script>throw Error("x")</script>')
    with serve(tmp_path) as url:
        page.goto(url)
    assert sorted(problem.split()[0] for problem in problems) == ["Request", "Uncaught:"]
    problems.clear()


def test_the_three_kinds_of_host_differ(page, tmp_path):
    def features(url):
        page.goto(url)
        return page.evaluate("[isSecureContext, crossOriginIsolated]")

    (tmp_path / "index.html").write_text("<p>Hello")
    with serve(tmp_path) as plain, serve(tmp_path, isolated=True) as isolated:
        assert features(plain) == [True, False]
        assert features(isolated) == [True, True]
        assert features(on_lan(plain)) == [False, False]
