"""One real studio under a memory cap. The team Acme has upstreams that misbehave, and the team Calm has a good one."""

import json
import shlex
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx2
import psutil
import pytest

from tests.support.clients import ACCEPT
from tests.support.product import Product, Visitor, is_alive
from tests.support.raw_upstream import NEW, OLD, RawUpstream

HEADROOM_BYTES = 500_000_000
PROGRAM = shlex.join([sys.executable, str(Path(__file__).with_name("unruly_program.py"))])


class Door:
    """An open endpoint, called without a session."""

    def __init__(self, http, url):
        self.http, self.url = http, url

    def post(self, content, **headers):
        return self.http.post(self.url, content=content, headers=headers)

    @staticmethod
    def message(text, **params):
        params |= {"name": "echo", "arguments": {"text": text}}
        return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})

    def say(self, text, **params):
        reply = json.loads(self.post(self.message(text, **params)).text.rpartition("data:")[2])
        return reply["result"]["content"][0]["text"] if "result" in reply else reply["error"]["message"]


def plan(team, servers):
    lines = [f'team = "{team}"']
    for name, where in servers.items():
        lines += [f"[servers.{name}]", where, "shared = true"]
        lines += [f"[endpoints.{name}]", 'access = "open"', "requests_per_minute = 0"]
        lines += [f'tools = {{ "{name}/*" = {{}} }}']
    return "\n".join(lines)


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("neighbours")
    with ExitStack() as stack:
        upstreams = {name: stack.enter_context(RawUpstream(era)) for name, era in (("old", OLD), ("new", NEW))}
        good = stack.enter_context(RawUpstream(NEW))
        product = stack.enter_context(Product(folder, "serve", "--port", "0", "--workers", "0"))
        (visitor := stack.enter_context(Visitor(product))).set_up(product.url)
        unruly = {name: f'url = "{each.url}"' for name, each in upstreams.items()} | {"stdio": f"command = '{PROGRAM}'"}
        headers, limits = ACCEPT | {"content-type": "application/json"}, httpx2.Limits(max_connections=None)
        http = stack.enter_context(httpx2.Client(headers=headers, limits=limits, timeout=60, trust_env=False))
        doors = {}
        for team, servers in (("acme", unruly), ("calm", {"calm": f'url = "{good.url}"'})):
            (folder / "plan.toml").write_text(plan(team, servers))
            product.run("apply", folder / "plan.toml")
            doors |= {name: Door(http, f"{product.origin}/mcp/{team}/{name}") for name in servers}
        [web] = product.descendants("daphne")
        assert {door.say("warm") for door in doors.values()} == {"warm"}
        if hasattr(psutil, "RLIMIT_DATA"):
            web.rlimit(psutil.RLIMIT_DATA, (web.memory_info().data + HEADROOM_BYTES,) * 2)
        yield SimpleNamespace(product=product, web=web, visitor=visitor, doors=doors, upstreams=upstreams)


@pytest.fixture
def studio(running):
    """Whatever a test does to it, the same process goes on serving both teams."""
    as_they_were = [(each, each.on_call, each.tools) for each in running.upstreams.values()]
    yield running
    for upstream, upstream.on_call, upstream.tools in as_they_were:
        upstream.calls.clear()
    assert {door.say("still here") for door in running.doors.values()} == {"still here"}
    assert is_alive(running.web)
    assert "MemoryError" not in running.product.stderr
