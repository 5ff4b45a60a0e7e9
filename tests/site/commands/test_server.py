import gzip
import socket
import sys
from types import SimpleNamespace

import brotli
import pytest

from slm_site.commands import server
from slm_site.commands.compression import compress
from slm_site.errors import CommandError
from tests.site.running import class_visit, first_visit_paths, get, serving

SERVE_FOLDER = """
import sys
from pathlib import Path
from slm_site.commands.server import Site, listen, serve
serve(Site(Path(sys.argv[1]), Path(sys.argv[2])), listen("127.0.0.1", 0))
"""
TEXT = b"the cat sat on the mat\n" * 200
TYPES = {
    "/": "text/html",
    "/week-1/": "text/html",
    "/404.html": "text/html",
    "/sw.js": "text/javascript",
    "/assets/main-1a.mjs": "text/javascript",
    "/assets/main-1a.css": "text/css",
    "/assets/pyodide-1a.wasm": "application/wasm",
    "/assets/manifest-1a.json": "application/json",
    "/assets/book-1a.txt": "text/plain",
    "/assets/font-1a.woff2": "font/woff2",
}


def file_for(folder, path):
    return folder / (path[1:] + "index.html" if path.endswith("/") else path[1:])


def serving_folder(folder, store):
    return serving(sys.executable, "-c", SERVE_FOLDER, folder, store)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    base = tmp_path_factory.mktemp("server")
    (base / "private.txt").write_text("not for the class")
    for path in TYPES:
        file_for(base / "site", path).parent.mkdir(parents=True, exist_ok=True)
        file_for(base / "site", path).write_bytes(TEXT + path.encode())
    compress(base / "site", base / "store", "br")
    with serving_folder(base / "site", base / "store") as running:
        yield running.url


@pytest.mark.parametrize(("path", "media_type"), TYPES.items())
def test_files_have_their_type_and_the_safety_headers(url, path, media_type):
    response, body = get(url, path)
    assert (response.status, body) == (200, TEXT + path.encode())
    assert response.headers.get_content_type() == media_type
    assert response.headers["Cross-Origin-Opener-Policy"] == "same-origin"
    assert response.headers["Cross-Origin-Embedder-Policy"] == "require-corp"
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize(
    ("accepted", "encoding", "unpack"),
    [("gzip, deflate", "gzip", gzip.decompress), ("gzip, deflate, br", "br", brotli.decompress)],
)
def test_files_are_compressed_as_the_browser_allows(url, accepted, encoding, unpack):
    path = "/assets/pyodide-1a.wasm"
    response, body = get(url, path, {"Accept-Encoding": accepted})
    assert response.headers["Content-Encoding"] == encoding
    assert response.headers["Vary"] == "Accept-Encoding"
    assert unpack(body) == TEXT + path.encode()


def test_assets_are_cached_for_good(url):
    assert "immutable" in get(url, "/assets/main-1a.css")[0].headers["Cache-Control"]


@pytest.mark.parametrize("path", ["/", "/week-1/", "/sw.js"])
def test_pages_and_the_service_worker_are_revalidated(url, path):
    response, _ = get(url, path)
    assert response.headers["Cache-Control"] == "no-cache"
    assert get(url, path, {"If-None-Match": response.headers["ETag"]})[0].status == 304


def test_an_edit_of_the_same_length_in_the_same_second_has_a_new_tag(tmp_path):
    def tag(text):
        (tmp_path / "site").mkdir(exist_ok=True)
        (tmp_path / "site" / "404.html").write_text(text)
        return server.Site(tmp_path / "site", tmp_path / "store").files["/404.html"].etag

    assert tag("cat") != tag("dog")


def test_a_week_without_its_slash_redirects(url):
    response, _ = get(url, "/week-1")
    assert (response.status, response.headers["Location"]) == (302, "week-1/")


@pytest.mark.parametrize(
    "path", ["/week-12/", "/assets/", "/../private.txt", "/%2e%2e/private.txt"]
)
def test_nothing_else_is_served(url, path):
    response, body = get(url, path)
    assert (response.status, body) == (404, TEXT + b"/404.html")


def test_nothing_can_be_sent_to_it(url):
    assert get(url, "/", method="POST")[0].status == 405


def test_forty_first_visits_at_once_all_succeed(site, tmp_path):
    paths = first_visit_paths(site)
    assert any(path.endswith(".wasm") for path in paths)
    expected = {path: file_for(site, path).stat().st_size for path in paths}
    with serving_folder(site, tmp_path) as running:
        assert class_visit(running.url, paths) == [expected] * 40


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is in use.*--port"):
            server.listen("127.0.0.1", port)


def test_the_greeting_gives_the_class_an_address_only_when_it_can_connect(monkeypatch):
    ips = ["127.0.0.1", "192.0.2.7", "169.254.0.9", ("fe80::1", 0, 1)]
    adapter = SimpleNamespace(nice_name="Wi-Fi", ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [adapter])

    lines = server.greeting("0.0.0.0", 8000).splitlines()
    assert [line for line in lines if "http" in line] == [
        "The course is at http://127.0.0.1:8000/",
        "Your class can open http://192.0.2.7:8000/ (Wi-Fi)",
    ]
    assert server.greeting("::1", 80) == "The course is at http://[::1]:80/\nPress Ctrl+C to stop."
