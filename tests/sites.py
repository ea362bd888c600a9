"""A site on a plain web host, and a student at it."""

import json
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

EDITOR = "document.querySelector('.CodeMirror').CodeMirror"
# The page's own Python, as its buttons reach it.
ASK = "import(document.querySelector('script[type=module]').src).then(it => it.python.ask(...{}))"


@contextmanager
def hosted(folder):
    """A server that adds no header and compresses nothing."""

    class Files(SimpleHTTPRequestHandler):
        def log_message(self, *unused):
            pass

    handler = partial(Files, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class Student:
    def __init__(self, tab):
        self.tab = tab

    def visit(self, address, width=1280):
        self.tab.open(address, width, 800)

    def text(self, selector):
        return self.tab.run(f"document.querySelector({selector!r}).textContent")

    def click(self, selector):
        self.tab.run(f"document.querySelector({selector!r}).click()")

    def wait(self, condition):
        for _try in range(2400):
            if self.tab.run(f"Boolean({condition})"):
                return
            time.sleep(0.1)
        raise AssertionError(f"{condition}: {self.text('#status')}")

    def code(self):
        return self.tab.run(f"{EDITOR}.getValue()")

    def write(self, code):
        self.tab.run(f"{EDITOR}.setValue({json.dumps(code)})")

    def grade(self, code=None):
        if code:
            self.write(code)
        self.click("#grade")
        self.wait("!document.querySelector('#grade').ariaBusy")
        return self.text("#result") or self.text("#status")

    def ask(self, *request):
        return self.tab.run(ASK.format(json.dumps(request)))
