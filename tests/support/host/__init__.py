"""A host for views: the official AppBridge, around a frame with the strictest sandbox and the default CSP."""

import json
import subprocess
from functools import cache
from pathlib import Path

from tests.support import needs
from tests.support.loopback import LoopbackServer
from tests.support.waiting import PATIENCE_SECONDS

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


def _under(profile, options):
    policy = dict(directive.split(" ", 1) for directive in options["csp"].split("; "))
    for name, sources in profile.csp.items():
        policy[name] = f"{policy.get(name, '')} {sources}".replace("'none'", "").strip()
    insets = dict.fromkeys(("top", "right", "bottom", "left"), profile.inset)
    return options | {
        "sandbox": " ".join(profile.sandbox),
        "csp": "; ".join(map(" ".join, policy.items())),
        "maxHeight": profile.max_height,
        "capabilities": {name: {} for name in profile.capabilities},
        "refusesMessages": "message" not in profile.capabilities + profile.undeclared_capabilities,
        "refusesModes": "fullscreen" not in profile.display_modes,
        "context": options["context"] | {"availableDisplayModes": profile.display_modes, "safeAreaInsets": insets},
    }


class OpenView:
    def __init__(self, page, on_call):
        self._page = page
        self.on_call = on_call
        self.frame = None
        self.errors = []
        """Uncaught exceptions and console errors, CSP breaches among them."""
        self.has_lent_page = False

    @property
    def page(self):
        """The host's page. A test may change anything about it, so the page then serves no other test."""
        self.has_lent_page = True
        return self._page

    def send(self, method, params):
        """Calls a method of AppBridge, such as `sendToolResult`."""
        self._page.evaluate("([method, json]) => bridge[method](JSON.parse(json))", [method, json.dumps(params)])

    def sent(self, method):
        """The params of each message with this method that the view has sent so far."""
        script = "method => JSON.stringify(messages.filter(m => m.method === method).map(m => m.params))"
        return json.loads(self._page.evaluate(script, method))

    def answer(self, index, result=None, *, error=None):
        """Ends one of the calls that `on_call` held back by returning None."""
        self._page.wait_for_function("index => heldCalls[index]", arg=index)
        script = "([n, result, error]) => error ? heldCalls[n].reject(Error(error)) : heldCalls[n].resolve(result)"
        self._page.evaluate(script, [index, result, error])

    def settle(self):
        """Returns once each side has handled all that the other has sent so far."""
        self._page.evaluate("bridge.teardownResource({})")

    def wait_for(self, method, count=1):
        self._page.evaluate("wanted => waitForSent(...wanted)", [method, count, PATIENCE_SECONDS])
        return self.sent(method)


class AppHost:
    """Shows each view in a new frame. Pages are used again, since starting one costs twice as much as the view."""

    def __init__(self, browser, timeout_ms, **device):
        self._script = _page_script()
        self._context = browser.new_context(**device)
        self._context.set_default_timeout(timeout_ms)
        self._context.new_page()  # Keeps the context's process while no other page is open.
        self._views = {}  # By their page.
        self._empty_pages = []

    def open(
        self,
        html,
        *,
        arguments=None,
        result=None,
        on_call=None,
        width=720,
        context=None,
        capabilities=None,
        images=(),
        card=False,
        refuses_modes=False,
        profile=None,
    ):
        """Shows a view, completes the handshake, and sends it the arguments and the result, where given.

        The view is in full screen, unless `card` asks for it inline. With a `profile`, the host behaves as that one.
        """
        if profile:  # Its sandbox may share the page's origin, so the page needs one.
            with LoopbackServer(lambda _: (200, "<body>", {"content-type": "text/html"})) as site:
                page = self._new_page(site.origin)
        else:
            page = self._empty_pages.pop() if self._empty_pages else self._new_page()
        view = self._views[page] = OpenView(page, on_call or (lambda params: {"content": []}))
        if page.viewport_size != (size := {"width": width, "height": 900}):
            page.set_viewport_size(size)
        modes = {"displayMode": "inline" if card else "fullscreen", "availableDisplayModes": ["inline", "fullscreen"]}
        host_context = {"theme": "light", "locale": "en-US", "timeZone": "UTC", "viewState": None, **modes}
        options = {
            "html": html,
            "refusesModes": refuses_modes,
            "csp": DEFAULT_CSP.replace("img-src", " ".join(["img-src", *images])),
            "context": host_context | (context or {}),
            "capabilities": CAPABILITIES if capabilities is None else capabilities,
        }
        if profile:
            options, view.has_lent_page = _under(profile, options), True
        page.evaluate("options => mount(options)", options)
        view.wait_for("ui/notifications/initialized")
        view.frame = page.main_frame.child_frames[0]
        if arguments is not None:
            view.send("sendToolInput", {"arguments": arguments})
        if result is not None:
            view.send("sendToolResult", result)
        return view

    def clear(self):
        """Ends every open view."""
        for page, view in self._views.items():
            if view.has_lent_page:
                page.close()
            else:
                page.mouse.move(-1, -1)  # Or it would hover over the next view.
                page.evaluate("unmount()")
                self._empty_pages.append(page)
        self._views.clear()

    def close(self):
        self._context.close()

    def _new_page(self, url=None):
        def report(error):
            if view := self._views.get(page):
                view.errors.append(error)

        page = self._context.new_page()
        page.on("pageerror", lambda error: report(str(error)))
        page.on("console", lambda line: report(line.text) if line.type == "error" else None)
        page.expose_function("callTool", lambda params: json.dumps(self._views[page].on_call(json.loads(params))))
        if url:
            page.goto(url)
        page.evaluate(self._script)
        return page
