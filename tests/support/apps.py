"""Small web apps on loopback, and a host that may capture them."""

import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type


class App(ThreadingHTTPServer):
    """`pages` has text, bytes or a function of the request's handler for each path. A test may change it."""

    daemon_threads = True

    def __init__(self, pages, host):
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, 0), Handler)
        self.pages = pages
        self.port = self.server_address[1]
        self.address = f"localhost:{self.port}"
        self.url = f"http://{'localhost' if ':' in host else host}:{self.port}/"
        self.asked = []
        """The path of each request."""
        self.connections = 0
        self.stopping = threading.Event()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def handle_error(self, request, client_address):
        """A browser that hangs up is no fault."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.asked.append(path)
        page = self.server.pages.get(self.path, self.server.pages.get(path))
        if callable(page):
            page(self)
        elif page is None:
            self.answer("Not here", 404)
        else:
            self.answer(page, **{"Content-Type": guess_type(path)[0] or "text/html; charset=utf-8"})

    do_POST = do_GET

    def answer(self, body="", status=200, **headers):
        data = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", "Content-Length": len(data), **headers}.items():
            self.send_header(name, value)
        with suppress(OSError):
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def served(pages, host="127.0.0.1", tls=None):
    with App(pages, host) as app:
        if tls:
            app.socket = tls.wrap_socket(app.socket, server_side=True)
        threading.Thread(target=app.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield app
        finally:
            app.stopping.set()
            app.shutdown()
