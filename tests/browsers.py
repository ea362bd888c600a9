"""Chromium and Firefox behind one small interface. Both are the system's own builds."""

import json
import re
import subprocess
from contextlib import ExitStack, suppress
from itertools import count

from websockets.sync.client import connect

_KEYS = {"Tab": "\ue004", "Enter": "\ue007", "End": "\ue010", "Home": "\ue011"}
_KEYS |= {"ArrowLeft": "\ue012", "ArrowRight": "\ue014"}


def _address(file):
    return file if isinstance(file, str) else file.as_uri()


class Chromium:
    def __init__(self, browser, theme):
        self._tab = browser.new_page(color_scheme=theme)
        self.run, self.press = self._tab.evaluate, self._tab.keyboard.press
        self.close, self.requests = self._tab.close, []
        self._tab.context.on("request", lambda it: self.requests.append(it.url))

    def open(self, file, width, height):
        self._tab.set_viewport_size({"width": width, "height": height})
        self._tab.goto(_address(file))


class Firefox:
    """Over WebDriver BiDi, since Playwright drives only its own build."""

    def __init__(self, program, profile, theme):
        settings = {
            "layout.css.prefers-color-scheme.content-override": int(theme == "light"),
            "network.proxy.type": 1,  # with no proxy named, and no DNS, it fetches nothing
            "network.dns.disabled": True,
        }
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(it)});" for k, it in settings.items())
        (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
        options = ["--headless", "--profile", profile, "--remote-debugging-port", "0"]
        log = profile / "log.txt"
        with log.open("wb") as file:
            self._process = subprocess.Popen([program, *options], stdout=file, stderr=file)
        for _ in range(600):
            if found := re.search(rb"ws://\S+\s", log.read_bytes()):
                break
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0.1)
        assert found, log.read_bytes()
        address, self._held = f"{found[0].decode().strip()}/session", ExitStack()
        self._socket = self._held.enter_context(connect(address, proxy=None, max_size=None))
        self._ids, self.requests = count(), []
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("session.subscribe", events=["network.beforeRequestSent"], contexts=[self._tab])

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(240)))["type"] == "event":
            self.requests.append(answer["params"]["request"]["url"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, file, width, height):
        viewport = {"width": width, "height": height}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=viewport)
        self._ask(
            "browsingContext.navigate", context=self._tab, url=_address(file), wait="complete"
        )

    def run(self, expression):
        script = f"Promise.resolve({expression}).then(it => JSON.stringify(it ?? null))"
        target = {"context": self._tab}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def press(self, key):
        actions = [{"type": it, "value": _KEYS.get(key, key)} for it in ("keyDown", "keyUp")]
        source = {"type": "key", "id": "keyboard", "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])

    def close(self):
        self._held.close()
        self._process.terminate()
        self._process.wait()
