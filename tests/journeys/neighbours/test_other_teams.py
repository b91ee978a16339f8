"""An upstream that hangs, floods or dies costs its own callers, and no other team."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from studio.upstream.target import DEFAULT_CONCURRENCY
from tests.support.raw_upstream import answer, chunked, event, has_closed, progress, whole
from tests.support.waiting import wait_until

LOG = event({"method": "notifications/message", "params": {"level": "info", "data": "more"}})
FLOODS = {
    "progress": lambda call: progress(call, 1) * 100,
    "logs": lambda call: LOG * 100,
    "comments": lambda call: b":\n" * 10_000,
}


def calm_is_served(studio):
    words = [str(number) for number in range(50)]
    return [studio.doors["calm"].say(word) for word in words] == words


def leaves_time_for_others(studio):
    """Whether the process is idle for half of some two seconds. A flood that it kept up with would leave none."""

    def is_half_idle():
        before = sum(studio.web.cpu_times()[:2])
        time.sleep(2)
        return sum(studio.web.cpu_times()[:2]) - before < 1

    return wait_until(is_half_idle, "the flood to be slowed down")


@contextmanager
def calling(studio, name, text, times):
    """Calls that stay open, with their answers unread."""
    door, url = studio.doors[name], urlsplit(studio.doors[name].url)
    body = door.message(text, _meta={"progressToken": 1})
    head = f"POST {url.path} HTTP/1.1\r\nHost: {url.netloc}\r\nAccept: */*\r\nContent-Type: application/json\r\n"
    callers = [socket.create_connection((url.hostname, url.port)) for _ in range(times)]
    try:
        for caller in callers:
            caller.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        yield callers
    finally:
        for caller in callers:
            caller.close()


@pytest.mark.parametrize("name", ["old", "new"])
def test_calls_that_hang_hold_up_nobody_else_and_each_runs_once(name, studio):
    upstream, may_answer = studio.upstreams[name], threading.Event()
    upstream.on_call = lambda call: may_answer.wait(60) and whole(answer(call))
    upstream.calls.clear()
    words = [f"word {number}" for number in range(DEFAULT_CONCURRENCY + 16)]
    with ThreadPoolExecutor(len(words)) as callers:
        answers = callers.map(studio.doors[name].say, words)
        wait_until(lambda: len(upstream.calls) == DEFAULT_CONCURRENCY)
        assert calm_is_served(studio)
        assert len(upstream.calls) == DEFAULT_CONCURRENCY
        may_answer.set()
        answered = [word for word, said in zip(words, answers, strict=True) if said == word]
    assert len(answered) >= DEFAULT_CONCURRENCY  # On a slow machine, the rest have given up their place in the queue.
    assert sorted(call.message["params"]["arguments"]["text"] for call in upstream.calls) == sorted(answered)


@pytest.mark.parametrize(("name", "flood"), [("new", "progress"), ("old", "logs"), ("old", "comments")])
def test_a_flood_over_http_gets_a_share_of_the_process_and_ends_with_its_callers(name, flood, studio):
    upstream = studio.upstreams[name]
    upstream.on_call = lambda call: chunked(iter(lambda: FLOODS[flood](call), None))
    upstream.calls.clear()
    with calling(studio, name, "flood", times=16):
        wait_until(lambda: len(upstream.calls) == 16)
        assert leaves_time_for_others(studio)
        assert calm_is_served(studio)
    wait_until(lambda: all(has_closed(call.socket) for call in upstream.calls), "the flood's sockets to close")


@pytest.mark.parametrize("flood", ["notifications", "junk", "stderr"])
def test_a_flood_from_a_program_gets_a_share_of_the_process(flood, studio):
    with calling(studio, "stdio", flood, times=1):
        assert leaves_time_for_others(studio)
        assert calm_is_served(studio)
    [program] = studio.product.descendants("unruly_program")
    program.kill()
    wait_until(lambda: studio.doors["stdio"].say("back") == "back")


def test_a_caller_that_does_not_read_a_flood_is_cut_off(studio):
    upstream = studio.upstreams["new"]
    upstream.on_call = lambda call: chunked(iter(lambda: progress(call, 1, message="x" * 1_000_000), None))
    upstream.calls.clear()
    with calling(studio, "new", "flood", times=1):
        wait_until(lambda: upstream.calls and has_closed(upstream.calls[0].socket), "the call to be cancelled")


def test_an_upstream_that_dies_fails_its_call_once_and_is_used_again(studio):
    assert "ended without answering" in studio.doors["stdio"].say("die")
    for name, upstream in studio.upstreams.items():
        upstream.calls.clear()
        upstream.on_call = lambda call: [None]
        assert "closed the connection without answering" in studio.doors[name].say("die")
        assert len(upstream.calls) == 1
    assert calm_is_served(studio)
