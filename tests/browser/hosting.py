"""A plain static host and a browser that can reach nothing else, for tests and benchmarks."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from slm_site.tasks.browser import find_chromium

PREFIX = "/a/b/"
LAN_NAME = "classroom.test"
ISOLATION = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
}

# Every address that a page may ask for something under.
served_urls = set()


class Handler(SimpleHTTPRequestHandler):
    """What `python -m http.server` does, with the folder moved under the prefix."""

    def __init__(self, *arguments, added_headers, **options):
        self.added_headers = added_headers
        super().__init__(*arguments, **options)

    def send_head(self):
        if not self.path.startswith(PREFIX):
            return self.send_error(404)
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(PREFIX[:-1]))

    def end_headers(self):
        for name, value in self.added_headers.items():
            self.send_header(name, value)
        super().end_headers()

    def handle(self):
        with suppress(ConnectionError):  # A closing page drops its downloads.
            super().handle()

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serve(folder, *, isolated=False, handler=Handler):
    """Serve `folder` on loopback, and give its address, which ends in /a/b/."""
    handler = partial(handler, directory=folder, added_headers=ISOLATION if isolated else {})
    with Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}{PREFIX}"
        served_urls.update({url, on_lan(url)})
        try:
            yield url
        finally:
            server.shutdown()


def on_lan(url):
    """The same server, under a name that the browser does not treat as a secure context."""
    return url.replace("127.0.0.1", LAN_NAME, 1)


def launch_options(*flags):
    """Options for Playwright's `chromium.launch` and `launch_persistent_context`."""
    rules = f"MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return {
        "executable_path": find_chromium(),
        "args": [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic", *flags],
    }
