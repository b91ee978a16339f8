"""The product as others get it: installed into a new environment, and started in an empty folder."""

import re
import subprocess
import sys

import pytest

from tests.support import needs
from tests.support.clients import mcp_client
from tests.support.needs import ROOT
from tests.support.product import Product, Visitor, clean_environment
from tests.support.upstreams import TIME_SERVER


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, env=clean_environment())


@pytest.fixture
def command(tmp_path):
    uv("build", "--out-dir", tmp_path, ROOT)  # By way of the source distribution, which is checked with it.
    [wheel] = tmp_path.glob("*.whl")
    environment = tmp_path / "environment"
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, wheel)  # No constraints.txt: a user gets the newest releases.
    return [environment / "bin" / "genui-studio"]


def test_serve_and_wrap_run_with_their_templates_and_static_files(command, tmp_path):
    serve = "serve", "--demo", "--port", "0", "--workers", "0"  # `wrap` runs a worker below.
    with Product(tmp_path, *serve, command=command) as product, Visitor(product) as visitor:
        visitor.set_up(product.url)
        tool = visitor.tool_path("daily_sales")
        assets = re.findall(r'"(/static/[^"]+)"', visitor.get(tool).text + visitor.get("/admin/").text)
        assert {asset.split("/")[2] for asset in assets} == {"studio", "django_htmx", "admin"}
        for asset in [*assets, "/static/genui/view-host.js", "/sandbox/", tool + "view/"]:
            assert visitor.get(asset).raise_for_status().content

    with (
        Product(tmp_path, "wrap", "--upstream", TIME_SERVER, command=command) as product,
        mcp_client(product.url) as client,
    ):
        assert client.view("get_current_time").startswith("<!doctype html>")
        assert not client.call_tool("get_current_time", {"timezone": "UTC"}).is_error
    assert list((tmp_path / "empty").iterdir()) == []


def test_an_installation_from_git_has_the_command_and_every_file(tmp_path):
    if not (ROOT / ".git").exists():
        needs.missing("needs a git checkout")
    listing = [needs.program("git"), "ls-tree", "-r", "--name-only", "HEAD", "genui", "studio", "templates", "static"]
    committed = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", tmp_path, f"git+{ROOT.as_uri()}")
    expected = [re.sub("^(?=templates/|static/)", "studio/", name) for name in committed]
    assert [name for name in [*expected, "bin/genui-studio"] if not (tmp_path / name).is_file()] == []
