"""What is too large or too deep is refused, by a process whose memory could not hold it."""

import io
import json
import socket
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat
from urllib.parse import urlsplit

import pytest

from tests.support.raw_upstream import JSON, answer, chunked, whole
from tests.support.upstreams import text, tool
from tests.support.waiting import wait_until

MEGABYTE = b"x" * 1_000_000
DEEP = b"[" * 100_000 + b"]" * 100_000


def compressed_gigabytes():
    packer = zlib.compressobj(wbits=31)
    while True:
        yield packer.compress(b" " * 10_000_000) + packer.flush(zlib.Z_SYNC_FLUSH)


def nested(depth):
    return {"type": "object", "properties": {"a": nested(depth - 2)}} if depth > 0 else {}


RESULTS = {
    "an endless body": (lambda call: chunked(repeat(MEGABYTE), JSON), "more than 33,554,432 bytes"),
    "an endless event": (lambda call: chunked(chain([b"data: "], repeat(MEGABYTE))), "more than 33,554,432 bytes"),
    "a compressed one": (
        lambda call: chunked(compressed_gigabytes(), JSON, content_encoding="gzip"),
        "more than 33,554,432 bytes",
    ),
    "ten million objects": (lambda call: whole(b"[%b{}]" % (b"{}," * 10_000_000)), "more than 2,000,000 values"),
    "a deep one": (
        lambda call: whole(b'{"jsonrpc":"2.0","id":%d,"result":{"a":%b}}' % (call["id"], DEEP)),
        "too deeply",
    ),
}


@pytest.mark.parametrize(("path", "limit"), [("/mcp/acme/new", "4,194,304"), ("/accounts/login/", "67,108,864")])
def test_a_request_that_announces_too_much_is_refused_before_its_body(path, limit, studio):
    origin = urlsplit(studio.product.origin)
    with socket.create_connection((origin.hostname, origin.port), timeout=60) as caller:
        head = f"POST {path} HTTP/1.1\r\nHost: {origin.netloc}\r\nExpect: 100-continue\r\nContent-Length: {10**10}"
        caller.sendall(f"{head}\r\n\r\n".encode())
        refusal = caller.recv(1000).decode()
    assert refusal.startswith("HTTP/1.1 413")
    assert f"at most {limit} bytes" in refusal


def test_a_request_that_turns_out_too_large_or_deep_is_refused(studio):
    door = studio.doors["new"]
    assert door.post(repeat(MEGABYTE, 30)).status_code == 413
    assert door.post(door.message("deep").encode().replace(b'"deep"', DEEP)).json()["error"]["code"] == -32700
    assert door.say(large := "é" * 600_000) == large


def test_large_forms_from_strangers_are_not_held_in_memory(studio):
    def post(_):
        body = chain([b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n'], repeat(b"x\n" * 500_000, 60))
        headers = {"content-type": "multipart/form-data; boundary=b"}
        return studio.doors["new"].http.post(f"{studio.product.origin}/accounts/login/", content=body, headers=headers)

    with ThreadPoolExecutor(3) as strangers:
        assert {response.status_code for response in strangers.map(post, range(3))} <= {400, 403}


@pytest.mark.parametrize("case", RESULTS)
def test_a_result_that_is_too_large_or_deep_fails_its_call(case, studio):
    studio.upstreams["new"].on_call, refusal = RESULTS[case]
    assert refusal in studio.doors["new"].say("hello")


def test_many_large_results_at_once_fail_before_they_add_up(studio):
    studio.upstreams["old"].on_call = RESULTS["an endless body"][0]
    with ThreadPoolExecutor(24) as callers:
        refusals = list(callers.map(studio.doors["old"].say, "x" * 24))
    assert all("The server sent" in refusal for refusal in refusals)
    assert any("bytes at once" in refusal for refusal in refusals)


def test_a_result_just_within_the_limit_passes(studio):
    large = "x" * 33_000_000
    studio.upstreams["new"].on_call = lambda call: whole(answer(call, text(large)))
    assert studio.doors["new"].say("hello") == large


@pytest.mark.parametrize(
    ("way", "refusal"), [("one endless line", "more than 33,554,432 bytes"), ("deep", "too deeply")]
)
def test_so_is_it_with_a_program(way, refusal, studio):
    assert refusal in studio.doors["stdio"].say(way)


@pytest.mark.parametrize(
    ("tools", "told"),
    [
        (lambda: [tool("vast", description="x" * 600_000)], "vast was left out: its definition is larger than 500,000"),
        (lambda: [tool("deep", inputSchema=nested(150))], "deep was left out: its definition is nested more than 64"),
        (lambda: [tool("abyss", inputSchema=nested(600))], "nested too deeply"),
        (lambda: [tool(f"t{n}") for n in range(5000)], "lists more than 5,000 tools"),
        (lambda: [tool(f"t{n}", description="x" * 400_000) for n in range(50)], "larger than 16,777,216 bytes"),
    ],
)
def test_definitions_that_are_too_large_or_deep_cost_no_other_tool(tools, told, studio):
    studio.upstreams["new"].tools = [tool("echo"), *tools()]
    studio.visitor.submit("/t/acme/servers/new/refresh/")
    wait_until(lambda: told in studio.visitor.get("/t/acme/servers/new/").text, "the server's page to say so")


def archive_of_spaces():
    with (
        zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("echo.view.json", "w") as member,
    ):
        member.writelines(repeat(b" " * 1_000_000, 600))
    return buffer.getvalue()


def deep_spec():
    root = b'{"type":"stack","children":[' * 300 + b"]}" * 300
    return (
        json.dumps({"format": 1, "server": "new", "tool": "echo", "spec": {"version": 1, "root": 0}})
        .encode()
        .replace(b"0}", root + b"}")
    )


@pytest.mark.parametrize(
    ("page", "name", "content", "refusal"),
    [
        ("tools/import", "a.zip", archive_of_spaces, "larger than 1,000,000 bytes"),
        ("tools/import", "a.view.json", lambda: MEGABYTE * 60, "at most 50,000,000 bytes"),
        ("tools/import", "a.view.json", lambda: DEEP, "nested too deeply"),
        ("tools/import", "a.view.json", deep_spec, "deep"),
        ("import-servers", "a.json", lambda: MEGABYTE * 30, "larger than 20,000,000 bytes"),
        ("import-servers", "a.json", lambda: b"[%b{}]" % (b"{}," * 6_000_000), "more than 2,000,000 values"),
        ("import-servers", "a.json", lambda: DEEP, "nested too deeply"),
        ("import-servers", "a.json", lambda: b"```" + b"\n" * 1_000_000, "is not JSON"),
    ],
)
def test_an_import_that_is_too_large_or_deep_is_explained(page, name, content, refusal, studio):
    token = next(value for key, value in studio.visitor.cookies.items() if key.endswith("_csrf"))
    files = {"files" if page == "tools/import" else "file": (name, content())}
    assert refusal in studio.visitor.post(f"/t/acme/{page}/", data={"csrfmiddlewaretoken": token}, files=files).text
