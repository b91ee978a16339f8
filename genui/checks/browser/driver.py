"""A script that shows a view its scenarios in Chromium. It reads plans from stdin, and writes what it sees to stdout.

Input and output are lines of JSON, and the only argument is a temporary folder. The script judges nothing. It imports
nothing from genui, so that it starts quickly.
"""

import base64
import json
import os
import re
import shutil
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import psutil
from playwright.sync_api import Browser, BrowserType, ConsoleMessage, Error, Frame, Page, sync_playwright

WIDTH, CARD_WIDTH, HEIGHT = 720, 360, 1600
MAX_OPENED = 16
MAX_CLICKS = 6
MAX_ERRORS_PER_STEP = 20
CONTROLS = "button:enabled, [role=button], [onclick], summary, input[type=checkbox]:enabled"
START_HARNESS = """async sources => {
    const load = source => import("data:text/javascript," + encodeURIComponent(source));
    const [host, answers, harness] = await Promise.all(sources.map(load));
    window.harness = harness.start(host.ViewHost, answers.answerFromSamples);
}"""
ARGUMENTS = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--js-flags=--max-old-space-size=512",
    "--disable-gpu",
    # Parts of the browser's own window take longer to load than the view. This list replaces Playwright's.
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "MediaRouter,OptimizationHints,PaintHolding,Translate",
    # A process for each frame would take longer to start than the frame takes to check. Sandboxes still apply.
    "--disable-site-isolation-trials",
]


def emit(kind: str, **details: object) -> None:
    print(json.dumps({"type": kind, **details}), flush=True)


def source(path: str) -> str:
    return (Path(__file__).parent / path).read_text(encoding="utf-8")


def launch(chromium: BrowserType, path: str) -> Browser:
    """Starts Chromium, with its own sandbox if possible. The sandbox fails for root, and in most containers."""
    if sys.platform != "linux" or os.geteuid() != 0:
        with suppress(Error):
            return chromium.launch(executable_path=path, args=ARGUMENTS, chromium_sandbox=True, timeout=0)
    return chromium.launch(executable_path=path, args=ARGUMENTS, timeout=0)


class NoSandboxError(Exception):
    """The view holds code, which could read the worker's files if it escaped a browser that has no sandbox."""


def require_sandbox() -> None:
    """Judges by the running browser's arguments, since a script that starts Chromium may turn the sandbox off too."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "--no-sandbox" in " ".join(process.cmdline()).split():
                raise NoSandboxError(
                    "Custom code was not run, because Chromium's own sandbox does not work here, as for root and in "
                    "most containers. An operator can allow it with GENUI_UNSANDBOXED_CODE=1."
                )


def open_host(browser: Browser) -> Page:
    context = browser.new_context(
        viewport={"width": WIDTH, "height": HEIGHT},
        offline=True,
        accept_downloads=False,
        locale="en-US",
        timezone_id="UTC",
    )
    context.set_default_timeout(0)  # The parent process enforces the time limits.
    context.add_init_script(source("probe.js"))
    page = context.new_page()
    page.evaluate(
        START_HARNESS, [*map(source, ["../../host/view-host.js", "../../host/sample-answers.js", "harness.js"])]
    )
    return page


class Player:
    """Shows the view each scenario, clicks through it, and emits what it sees."""

    def __init__(self, page: Page, plan: dict[str, Any]) -> None:
        if plan["needs_sandbox"]:
            require_sandbox()
        self._page = page
        self._plan = plan
        self._scenario = 0
        self._errors: set[str] = set()
        page.on("pageerror", lambda error: self._report(f"{error.name}: {error.message}"))
        page.on("console", self._on_console)
        page.on("crash", lambda _: emit("crash"))

    def play(self, index: int, scenario: dict[str, str]) -> None:
        self._scenario = index
        self._begin("result")
        options = {"html": self._plan["html"], "tool": self._plan["tool"], **scenario}
        if fault := self._page.evaluate("options => harness.show(options)", options):
            emit("handshake", fault=fault)
            return
        self._observe()
        if index == 0:
            self._show_each_look()
        if self._plan["openers"]:
            self._click_through(self._view, self._plan["openers"], "open", MAX_OPENED)
        if index == 0:
            for frame in self._view.child_frames[:1]:
                self._click_through(frame, CONTROLS, "click", MAX_CLICKS)

    def _show_each_look(self) -> None:
        """Shows both forms in both themes, and leaves the full view if there is anything in it to click."""
        self._screenshot("light")
        for name, theme, is_card in [("dark", "dark", False), ("card", "light", True), ("card-dark", "dark", True)]:
            self._begin(name)
            self._restyle(theme, is_card=is_card)
            self._observe()
            self._screenshot(name)
        if self._plan["openers"] or self._plan["has_code"]:
            self._begin("reopen")
            self._restyle("light", is_card=False)
            self._observe()

    def _restyle(self, theme: str, *, is_card: bool) -> None:
        width, mode = (CARD_WIDTH, "inline") if is_card else (WIDTH, "fullscreen")
        self._page.evaluate("style => harness.restyle(style)", {"theme": theme, "width": width, "mode": mode})

    @property
    def _view(self) -> Frame:
        return self._page.main_frame.child_frames[-1]

    def _begin(self, action: str, target: str = "") -> None:
        self._errors.clear()
        emit("step", scenario=self._scenario, action=action, target=target)

    def _observe(self, *, is_brief: bool = False) -> None:
        heights = self._view.evaluate("isBrief => genuiProbe.settle(isBrief)", is_brief)
        shown = filter(self._is_shown, self._view.child_frames)
        customs = [self._ask(frame, "genuiProbe.captureCustom()") for frame in shown]
        view = self._view.evaluate("genuiProbe.captureView()")
        calls = self._page.evaluate("harness.takeCalls()")
        emit("capture", heights=heights, view=view, customs=list(filter(None, customs)), **calls)

    def _is_shown(self, frame: Frame) -> bool:
        """False for a frame that a card has no room for, which is blank through no fault of its code."""
        with suppress(Error):
            return bool(frame.frame_element().evaluate("element => element.checkVisibility()"))
        return False

    def _click_through(self, frame: Frame, selector: str, action: str, limit: int) -> None:
        for count in range(limit):
            if (label := self._ask(frame, "selector => genuiProbe.chooseTarget(selector)", selector)) is None:
                return
            self._begin(action, label)
            self._ask(frame, "genuiProbe.click()")
            self._observe(is_brief=action == "click")
            if self._plan["is_preview"] and (action, self._scenario, count) == ("open", 0, 0):
                self._screenshot("opened")

    def _ask(self, frame: Frame, script: str, argument: object = None) -> Any:
        """Evaluates a script in a frame. None if its custom code has failed, which removes it, or broken the probe."""
        with suppress(Error):
            return frame.evaluate(script, argument)
        return None

    def _screenshot(self, name: str) -> None:
        box = self._page.evaluate("harness.box()")
        png = self._page.screenshot(clip=box, caret="initial")
        emit("screenshot", name=name, png=base64.b64encode(png).decode())

    def _on_console(self, message: ConsoleMessage) -> None:
        if message.type == "error" and message.text.startswith("genui: "):
            self._report(message.text.removeprefix("genui: "))

    def _report(self, text: str) -> None:
        if text not in self._errors and len(self._errors) < MAX_ERRORS_PER_STEP:
            self._errors.add(text)
            emit("error", text=text[:1000])


def cause_of(error: Error) -> str:
    """Playwright's first line, and the last that the browser itself wrote."""
    headline = re.sub(r"^\w+\.\w+: ", "", error.message.partition("\n")[0])
    return ". ".join([headline.removesuffix("."), *re.findall(r"\]\[err\] (.+)", error.message)[-1:]])


def read_plans(plans: SimpleQueue[dict[str, Any]], folder: str) -> None:
    """Passes each plan on, and cleans up once stdin closes, which happens even if the parent process is killed."""
    with suppress(ValueError):
        for line in sys.stdin:
            plans.put(json.loads(line))
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def main() -> None:
    plans: SimpleQueue[dict[str, Any]] = SimpleQueue()
    watcher = threading.Thread(target=read_plans, args=[plans, sys.argv[1]], daemon=True)
    with sync_playwright() as playwright:
        watcher.start()
        plan, failure = plans.get(), "could not start"
        try:
            browser = launch(playwright.chromium, plan["browser"])
            while True:
                page = open_host(browser)  # In a new context, so that no view meets anything of an earlier one.
                player, failure = Player(page, plan), "stopped"
                for index, scenario in enumerate(plan["scenarios"]):
                    player.play(index, scenario)
                page.context.close()
                emit("done")
                plan = plans.get()
        except NoSandboxError as error:
            emit("breakdown", cause=str(error))
        except Error as error:
            emit("breakdown", cause=f"The browser {plan['browser']} {failure}: {cause_of(error)}")
        # The parent kills the browser, which is quicker than closing it, and finds it only while this process lives.
        watcher.join()


if __name__ == "__main__":
    main()
