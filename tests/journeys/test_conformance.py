"""The official conformance suite, against the SDK's own test server behind `wrap`."""

import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.support import needs
from tests.support.loopback import free_port, is_listening
from tests.support.product import Product
from tests.support.upstreams import child_process
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    source, port = needs.peer(f"mcp-{version('mcp')}/examples/servers/everything-server"), free_port()
    command = [sys.executable, "-m", "mcp_everything_server", "--port", str(port), "--log-level", "ERROR"]
    with child_process(command, cwd=source):
        wait_until(lambda: is_listening(port), "the upstream")
        with Product(tmp_path_factory.mktemp("wrap"), "wrap", "--upstream-url", f"http://127.0.0.1:{port}/mcp") as wrap:
            yield wrap.url
            assert "Traceback" not in wrap.stderr, wrap.stderr


@pytest.mark.parametrize(("revision", "required"), [("2025-11-25", 30), ("2026-07-28", 37)])
def test_every_required_scenario_passes(url, revision, required, tmp_path):
    suite = [needs.node_22(), needs.node_module("@modelcontextprotocol/conformance/dist/index.js")]
    run = subprocess.run(
        [*suite, "server", "--url", url, "--requirements", revision, "--timeout", "30000", "-o", tmp_path],
        capture_output=True,
        text=True,
        check=False,
    )
    summary, _, unscored = run.stdout.partition("=== SUMMARY ===")[2].partition("Not scored")
    passed = set(re.findall(r"^✓ ([\w-]+):", summary, re.MULTILINE)) - set(unscored.split())
    assert (run.returncode, len(passed)) == (0, required), run.stdout + run.stderr
