"""A host for views: the official AppBridge, around a frame with the strictest sandbox and the default CSP."""

import json
import subprocess
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from playwright.sync_api import Frame, Page

from tests.support import needs

DEFAULT_CSP = (
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "media-src 'self' data:; connect-src 'none'; frame-src 'none'; object-src 'none'; base-uri 'self'"
)
CAPABILITIES = {
    "serverTools": {},
    "openLinks": {},
    "logging": {},
    "message": {"text": {}},
    "updateModelContext": {"text": {}},
}


@cache
def _page_script():
    command = [needs.node_module(".bin/esbuild"), Path(__file__).with_name("page.js"), "--bundle", "--minify"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@dataclass
class OpenView:
    page: Page
    frame: Frame = None
    errors: list = field(default_factory=list)
    """Uncaught exceptions and console errors, CSP breaches among them."""

    def send(self, method, params):
        """Calls a method of AppBridge, such as `sendToolResult`."""
        self.page.evaluate("([method, json]) => bridge[method](JSON.parse(json))", [method, json.dumps(params)])

    def sent(self, method):
        """The params of each message with this method that the view has sent so far."""
        script = "method => JSON.stringify(messages.filter(m => m.method === method).map(m => m.params))"
        return json.loads(self.page.evaluate(script, method))

    def answer(self, index, result=None, *, error=None):
        """Ends one of the calls that `on_call` held back by returning None."""
        self.page.wait_for_function("index => heldCalls[index]", arg=index)
        script = "([n, result, error]) => error ? heldCalls[n].reject(Error(error)) : heldCalls[n].resolve(result)"
        self.page.evaluate(script, [index, result, error])

    def settle(self):
        """Returns once each side has handled all that the other has sent so far."""
        self.page.evaluate("bridge.teardownResource({})")

    def wait_for(self, method, count=1):
        script = "([method, count]) => messages.filter(m => m.method === method).length >= count"
        self.page.wait_for_function(script, arg=[method, count])
        return self.sent(method)


class AppHost:
    def __init__(self, browser, timeout_ms):
        self._script = _page_script()
        self._context = browser.new_context()
        self._context.set_default_timeout(timeout_ms)

    def open(
        self, html, *, arguments=None, result=None, on_call=None, width=720, context=None, capabilities=None, images=()
    ):
        """Shows a view, completes the handshake, and sends it the arguments and the result, where given."""
        view = OpenView(page := self._context.new_page())
        page.set_viewport_size({"width": width, "height": 900})
        page.on("pageerror", lambda error: view.errors.append(str(error)))
        page.on("console", lambda line: view.errors.append(line.text) if line.type == "error" else None)
        answer = on_call or (lambda params: {"content": []})
        page.expose_function("callTool", lambda params: json.dumps(answer(json.loads(params))))
        page.evaluate(self._script)
        host_context = {"theme": "light", "displayMode": "inline", "locale": "en-US", "timeZone": "UTC"}
        options = {
            "html": html,
            "csp": DEFAULT_CSP.replace("img-src", " ".join(["img-src", *images])),
            "context": host_context | (context or {}),
            "capabilities": CAPABILITIES if capabilities is None else capabilities,
        }
        page.evaluate("options => mount(options)", options)
        view.wait_for("ui/notifications/initialized")
        view.frame = page.main_frame.child_frames[0]
        if arguments is not None:
            view.send("sendToolInput", {"arguments": arguments})
        if result is not None:
            view.send("sendToolResult", result)
        return view

    def close(self):
        self._context.close()
