"""Whatever a view or a browser does, a check ends, leaves nothing behind, and blames the right one."""

import os
import signal
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest
from playwright.sync_api import Error, sync_playwright

from genui.checks import Limits, Status, check_view, find_browser
from genui.checks.browser import driver
from genui.checks.report import BROWSER_CHECKS
from tests.genui.checks.support import TRUSTING, assert_only_fault, custom, having, subject
from tests.support.loopback import LoopbackServer
from tests.support.needs import ROOT
from tests.support.waiting import wait_until

TABLE = subject({"type": "table"})


@pytest.fixture
def survivors(monkeypatch):
    """Lists the live processes that this test's checks have started, orphans too."""
    mark = uuid.uuid4().hex
    monkeypatch.setenv("PLAYWRIGHT_TEST_MARK", mark)
    seen = set()

    def find():
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.pid != os.getpid() and process.environ().get("PLAYWRIGHT_TEST_MARK") == mark:
                    seen.update([process, *process.children(recursive=True)])
        return [process for process in seen if is_alive(process)]

    return find


def is_alive(process):
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def has_renderer(processes):
    with suppress(psutil.Error):
        return any("--type=renderer" in " ".join(process.cmdline()) for process in processes)
    return False


def program(folder, script):
    path = folder / "browser"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def assert_not_run(report, words):
    assert not report.failed
    assert not report.ran_in_browser
    assert all(words in having(report, Status.NOT_RUN)[name] for name in BROWSER_CHECKS), report.checks[-1]


def test_an_endless_loop_fails_and_is_ended_while_another_thread_checks(chromium, survivors):
    with ThreadPoolExecutor() as pool:
        # On a busy machine, the loop needs longer to use up its processor time.
        patient = replace(TRUSTING, seconds=300, idle_seconds=0)
        views = subject(custom("for (;;);")), TABLE
        endless, good = (pool.submit(check_view, each, chromium, limits=patient) for each in views)
        wait_until(lambda: has_renderer(survivors()))
    assert_only_fault(endless.result(), "time_limit", ['the sample "s1"', "loop that never ends"])
    assert "stopped responding" in having(endless.result(), Status.NOT_RUN)["blank"]
    assert having(good.result(), Status.PASSED).keys() >= BROWSER_CHECKS.keys()
    wait_until(lambda: not survivors())


def test_a_browser_serves_the_next_check_and_is_replaced_if_it_died_meanwhile(chromium, survivors, tmp_path):
    starts = tmp_path / "starts"
    browser = program(tmp_path, f'echo $$ >> {starts}; exec {chromium} "$@"')
    for _ in range(2):
        assert check_view(TABLE, browser, limits=Limits(idle_seconds=600)).ran_in_browser
    [pid] = starts.read_text().split()
    wait_until(lambda: not has_renderer(survivors()), "the views' processes to end")

    os.killpg(int(pid), signal.SIGKILL)
    assert check_view(TABLE, browser, limits=Limits(idle_seconds=0)).ran_in_browser
    wait_until(lambda: not survivors())


def test_the_browser_ends_with_a_killed_worker(chromium, survivors):
    script = (
        "from genui.checks import Limits, check_view; from tests.genui.checks.support import custom, subject;"
        f"check_view(subject(custom('for (;;);')), {chromium!r}, limits=Limits(600, 600, runs_code_unsandboxed=True))"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) as worker:
        try:
            wait_until(lambda: has_renderer(survivors()))
        finally:
            worker.kill()
    wait_until(lambda: not survivors())


def test_a_browser_that_cannot_start_gives_its_cause(tmp_path):
    browser = program(tmp_path, "echo 'libnss3.so: cannot open shared object file' >&2; exit 127")
    assert_not_run(check_view(TABLE, browser), "libnss3.so")


def test_a_browser_that_hangs_is_no_fault_of_the_view(tmp_path, survivors):
    report = check_view(TABLE, program(tmp_path, "sleep 600"), limits=Limits(seconds=3))
    assert_not_run(report, "did not answer")
    assert survivors() == []


def test_the_browser_gets_no_secret_of_the_worker(tmp_path, monkeypatch):
    monkeypatch.setenv("GENUI_LLM_API_KEY", "hush")
    check_view(TABLE, program(tmp_path, f"env > {tmp_path}/environment; exit 1"))
    environment = (tmp_path / "environment").read_text()
    assert "PATH=" in environment
    assert "hush" not in environment


def test_a_browser_without_its_sandbox_checks_a_view_but_runs_no_code(chromium, tmp_path):
    unsandboxed = program(tmp_path, f'exec {chromium} --no-sandbox "$@"')
    assert check_view(TABLE, unsandboxed).ran_in_browser
    assert_not_run(check_view(subject(custom("throw Error('It ran')")), unsandboxed), "GENUI_UNSANDBOXED_CODE")


def test_a_request_is_a_breach_and_never_arrives(chromium):
    with LoopbackServer(lambda _: (200, "")) as server:
        rows = [{"customer": name, "photo": f"{server.origin}/{name}.png"} for name in ("Ada", "Bo")]
        report = check_view(subject(custom("new Image().src = view.data[0].photo"), rows), chromium, limits=TRUSTING)
        assert_only_fault(report, "csp", ["img-src", "Ada.png"])
        assert server.requests == []


def test_the_browser_has_no_network_even_without_the_policy(chromium):
    with LoopbackServer(lambda _: (200, "")) as server, sync_playwright() as playwright:
        page = driver.open_host(driver.launch(playwright.chromium, chromium))
        with pytest.raises(Error, match="ERR_"):
            page.goto(server.origin)
        assert server.requests == []


def test_a_view_gets_one_sandbox_flag_and_cannot_navigate(chromium):
    with sync_playwright() as playwright:
        page = driver.open_host(driver.launch(playwright.chromium, chromium))
        call = {"html": TABLE.html(), "tool": "{}", "arguments": "{}", "result": '{"content": []}', "answers": "{}"}
        assert page.evaluate("call => harness.show(call)", call) is None
        assert page.get_attribute("iframe", "sandbox") == "allow-scripts"
        with page.expect_console_message(lambda message: "frame-src 'none'" in message.text, timeout=60_000):
            page.frames[1].evaluate("location.href = 'data:text/html,elsewhere'")


def test_a_browser_is_found_by_setting_or_on_the_path(tmp_path, monkeypatch):
    named = program(tmp_path, "")
    (tmp_path / "chromium").symlink_to(named)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_browser() == str(tmp_path / "chromium")
    assert find_browser(named) == find_browser("browser") == named
    assert find_browser("none") is find_browser("missing") is None
