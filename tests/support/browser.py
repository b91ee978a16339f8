"""Fixtures for tests in Chromium."""

import asyncio
import re
from contextlib import ExitStack, closing, suppress
from functools import cache
from itertools import count

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support import needs
from tests.support.host import AppHost

PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def chromium():
    """The path of the program."""
    return needs.chromium()


@pytest.fixture(scope="session")
def _launched(chromium):
    """One Chromium for each pytest process, and the event loop that Playwright talks to it on."""
    expect.set_options(timeout=PATIENCE_MS)
    arguments = [
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        "--disable-gpu",
        # Playwright gives up on a wait when a frame in a process of its own is replaced. Sandboxes still apply.
        "--disable-site-isolation-trials",
        # The tabs of a context share a process, which has loaded its fonts and compiled its scripts already.
        "--renderer-process-limit=1",
        "--process-per-site",
    ]
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium, args=arguments)) as launched,
    ):
        yield launched, (loop := asyncio.get_running_loop())
        asyncio._set_running_loop(loop)


@pytest.fixture(scope="module")
def browser(_launched):
    """Playwright leaves its event loop marked as running in this thread, which Django's ORM and asyncio.run refuse.

    So the mark is set only for the rest of a module that has asked for the browser.
    """
    launched, loop = _launched
    asyncio._set_running_loop(loop)
    yield launched
    asyncio._set_running_loop(None)


@cache
def _app_host(browser):
    return AppHost(browser, PATIENCE_MS)


@pytest.fixture
def host(browser):
    """An MCP Apps host: `host.open(html)` shows a view through the official AppBridge."""
    yield _app_host(browser)
    _app_host(browser).clear()


@cache
def _context(browser, _number):
    """Contexts outlast a test, since a page costs a new one nearly twice as much. A blank tab keeps its process."""
    # A spinner would keep the browser drawing for as long as a test waits.
    context = browser.new_context(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_MS)
    context.new_page()
    return context


def _clear(context):
    """The studio's pages keep nothing but cookies, and session storage, which ends with its tab."""
    for page in context.pages[1:]:
        page.close()
    context.clear_cookies()


@pytest.fixture
def new_page(browser, request):
    """Opens a tab with cookies of its own. An uncaught exception or a breach of a CSP fails the test.

    In a journey, so does any console error that a `console_errors` mark does not name.
    """
    faults, opened, numbers = [], set(), count()
    expected = [text for mark in request.node.iter_markers("console_errors") for text in mark.args]

    def note_request(sent):
        with suppress(Error):  # A pop-up's first request has no frame yet.
            if sent.is_navigation_request() and sent.frame.parent_frame is None:
                opened.add(sent.url)

    def note_line(line):
        # Chromium itself logs the status of a refused form, and of a page that explains a refusal.
        status = re.match(r"Failed to load resource: .* status of (4\d\d)", line.text)
        is_refusal = status and (status[1] == "422" or line.location["url"] in opened)
        is_error = (line.type == "error" and "journeys" in request.path.parts) or "Security Policy" in line.text
        if is_error and not is_refusal and not any(text in line.text for text in expected):
            faults.append(f"{line.text} ({line.location['url']})")

    listeners = {
        "weberror": lambda event: faults.append(str(event.error)),
        "console": note_line,
        "request": note_request,
    }
    with ExitStack() as stack:

        def new_page():
            context = _context(browser, next(numbers))
            for event, listener in listeners.items():
                context.on(event, listener)
                stack.callback(context.remove_listener, event, listener)
            stack.callback(_clear, context)
            return context.new_page()

        yield new_page
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
