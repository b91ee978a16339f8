"""Shows custom code, and hears from it.

Playwright's every look into a frame counts as a user's gesture there. So a script reports with `say`, over the console.
"""

import json
from dataclasses import dataclass, field

from playwright.sync_api import Frame, Page

from genui.dialects import ToolLink
from tests.support.host import OpenView
from tests.support.host.views import result_of, show

ROWS = [{"shop": "Oak & Ember", "total": 12.5}, {"shop": "Heron", "total": 7}]
TOOLS = {
    "lookup": ToolLink("shop_lookup", read_only=True),
    "refund": ToolLink("shop_refund", read_only=False),
}
_SAY = "const say = (value) => console.info(JSON.stringify(value ?? null));"


def custom(script="", html="<button>Go</button>", **more):
    return {"type": "custom", "html": html, "script": _SAY + script, **more}


def on_click(body):
    return f"document.querySelector('button').onclick = async () => {{ {body} }};"


class Console:
    def __init__(self, page: Page):
        self._page = page
        self._lines = []
        page.on("console", lambda line: self._lines.append((line.type, line.text)))

    def said(self, count=1):
        """All that scripts have said, once there is this much."""
        return [json.loads(text) for text in self._wait(count, "info", "")]

    def faults(self, count=1):
        return self._wait(count, "error", "genui: ")

    def _wait(self, count, level, prefix):
        while len(found := [text for kind, text in self._lines if kind == level and text.startswith(prefix)]) < count:
            self._page.wait_for_event("console")
        return found


@dataclass
class Shown:
    view: OpenView
    console: Console = field(init=False)

    def __post_init__(self):
        self.console = Console(self.view.page)

    @property
    def frame(self):
        """The frame's element, in the view."""
        return self.view.frame.locator(".custom > iframe")

    @property
    def inside(self):
        return self.frame.content_frame

    @property
    def inner_page(self) -> Frame:
        return self.frame.element_handle().content_frame()

    def click(self, name="Go"):
        self.inside.get_by_role("button", name=name, exact=True).click()

    def calls(self):
        self.view.settle()
        return [(call["name"], call["arguments"]) for call in self.view.sent("tools/call")]


def show_custom(host, root, data=ROWS, *, tools=TOOLS, **options):
    shown = Shown(show(host, None, root, tools=tools, arguments={"query": "first"}, **options))
    shown.view.send("sendToolResult", result_of(data))
    return shown
