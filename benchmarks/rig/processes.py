"""Starts the upstream, the studio and FastMCP, each as a process of its own."""

import json
import os
import shlex
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.rig.load import HANDSHAKE, Address
from tests.support.product import Product

ROOT = Path(__file__).parents[2]
FASTMCP_VERSION = "4.2.10"
PROGRAM = Address(shlex.join([sys.executable, "-m", "benchmarks.rig.upstream", "stdio"]), HANDSHAKE)

_FASTMCP = ROOT / ".peers" / f"fastmcp-{FASTMCP_VERSION}"
_MAKE_TOKENS = """
from studio.actions.endpoints import create_token
from studio.actions.teams import set_role
from studio.models import Endpoint, Role, User
from studio.queries.access import System
owner = User.objects.create_user("benchmark")
for endpoint in Endpoint.objects.exclude(slug="default"):
    set_role(System("benchmark"), endpoint.team, owner, Role.OWNER)
    print(endpoint.slug, create_token(owner, endpoint, "Benchmark"))
"""
_DISCOVER = """
from studio.actions.servers import request_discovery
from studio.models import Server
from studio.queries.access import System
for server in Server.objects.all():
    request_discovery(System("benchmark"), server)
"""
# The limiter stays on, at a rate that is never reached.
_PLAN = """
[servers.{name}]
{where}
concurrency = 256
[endpoints.{name}]
dialect = "{dialect}"
requests_per_minute = 10_000_000
tools = {{ "{name}/*" = {{}} }}
"""


@dataclass(frozen=True)
class Contender:
    address: Address
    process: psutil.Process

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def peak_bytes(self) -> int:
        """The process's peak resident memory, as Linux counts it."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024


@dataclass(frozen=True)
class Studio:
    endpoints: dict[str, Contender]
    supervisor: psutil.Process
    database: Path
    run: Callable[..., str]
    """Runs a command on its data."""

    def count(self, rows: str) -> int:
        with closing(sqlite3.connect(self.database, timeout=30)) as database:
            return int(database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])  # noqa: S608

    def wait_until_idle(self) -> None:
        while self.count("studio_job WHERE status IN ('queued', 'running')"):
            time.sleep(0.2)

    def discover_again(self) -> None:
        self.run("shell", "-v", "0", "-c", _DISCOVER)
        self.wait_until_idle()


@dataclass(frozen=True)
class Upstream:
    origin: str
    process: psutil.Process

    def direct(self, revision: str, tools: int) -> Contender:
        return Contender(Address(f"{self.origin}/{revision}/{tools}", revision), self.process)


@contextmanager
def upstream() -> Iterator[Upstream]:
    with _serving([sys.executable, "-m", "benchmarks.rig.upstream"]) as (origin, process):
        yield Upstream(origin, process)


@contextmanager
def fastmcp(setting: str, behind: Address) -> Iterator[Contender]:
    script = Path(__file__).with_name("fastmcp_proxy.py")
    with _serving([str(_fastmcp_python()), "-P", str(script)], setting, behind.url) as (origin, process):
        yield Contender(Address(f"{origin}/mcp", behind.revision), process)


@contextmanager
def studio(behind: Mapping[str, Address], dialects: Mapping[str, str] = {}) -> Iterator[Studio]:
    """Runs `serve` with its defaults, and with an endpoint and a token for each upstream."""
    with tempfile.TemporaryDirectory() as name:
        plan = (folder := Path(name)) / "plan.toml"
        plan.write_text('team = "bench"' + "".join(_plan_for(key, to, dialects) for key, to in behind.items()))
        with Product(folder, "serve", "--port", "0") as product:
            origin = product.origin
            product.run("apply", plan)
            tokens = dict(map(str.split, product.run("shell", "-v", "0", "-c", _MAKE_TOKENS).splitlines()))
            [web] = product.descendants("daphne")
            endpoints = {
                key: Contender(Address(f"{origin}/mcp/bench/{key}", to.revision, tokens[key]), web)
                for key, to in behind.items()
            }
            supervisor = psutil.Process(product.process.pid)
            running = Studio(endpoints, supervisor, product.data / "studio.sqlite3", product.run)
            running.wait_until_idle()
            yield running


def _plan_for(name: str, to: Address, dialects: Mapping[str, str]) -> str:
    where = f"{'command' if to == PROGRAM else 'url'} = {json.dumps(to.url)}"
    where += '\ntransport = "sse"' * to.url.endswith("/sse")
    return _PLAN.format(name=name, where=where, dialect=dialects.get(name, "mcp-apps"))


@contextmanager
def _serving(command: Sequence[str], *arguments: str) -> Iterator[tuple[str, psutil.Process]]:
    """The socket is open before the process starts, so the first request waits for it."""
    environment = os.environ | {"FASTMCP_LOG_LEVEL": "WARNING", "FASTMCP_CHECK_FOR_UPDATES": "off"}
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        number = listener.fileno()
        process = subprocess.Popen([*command, str(number), *arguments], pass_fds=[number], cwd=ROOT, env=environment)
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with process:
        try:
            yield origin, psutil.Process(process.pid)
        finally:
            process.kill()


def _fastmcp_python() -> Path:
    python, uv = _FASTMCP / "bin" / "python", Path(sys.executable).with_name("uv")
    if not (_FASTMCP / "bin" / "fastmcp").exists():
        subprocess.run([uv, "venv", "--quiet", "--clear", "--python", sys.executable, _FASTMCP], check=True)
        packages = [f"fastmcp=={FASTMCP_VERSION}", "uvloop", "httptools"]
        subprocess.run([uv, "pip", "install", "--quiet", "--compile-bytecode", "-p", python, *packages], check=True)
    return python
