import json
import re
import shlex
import shutil
import subprocess
import sys

import httpx2
import pytest
from mcp import StdioServerParameters

from tests.support import answers
from tests.support.clients import MODES, mcp_client, post
from tests.support.model import ScriptedModel, failure
from tests.support.product import MANAGE, Product, Visitor, clean_environment, is_alive
from tests.support.upstreams import ScriptedUpstream, child_process, tool
from tests.support.waiting import wait_until

# The official time server, except that it keeps running after its stdin has closed.
LINGERING = "import mcp_server_time, time; mcp_server_time.main(); time.sleep(120)"
LINGERING_SERVER = shlex.join([sys.executable, "-c", LINGERING, "--local-timezone", "UTC"])
WITH_HEADER = {"type": "object", "properties": {"text": {"type": "string", "x-mcp-header": "Text"}}}


@pytest.mark.quick
def test_it_serves_a_real_server_at_a_secret_url_needs_a_sign_in_for_the_studio_and_ends_on_ctrl_c(tmp_path):
    with (
        Product(tmp_path, "wrap", "--upstream", LINGERING_SERVER, settings={"LOG_FORMAT": "json"}) as product,
        Visitor(product) as visitor,
    ):
        for revision in MODES:
            with mcp_client(product.url, revision=revision) as client:
                assert list(client.tools())[:3] == ["get_current_time", "convert_time", "_ui_refine"]
                assert "Asia/Tokyo" in client.call_tool("get_current_time", {"timezone": "Asia/Tokyo"}).content[0].text
        secret = product.url.rpartition("/")[2]
        for guess in ("/mcp", "/mcp/local/default", f"/mcp/{secret[:-1]}"):
            for path in (guess, f"{guess}/", f"{guess}/agui", f"{guess}/elements"):
                for refused in (visitor.get(path), visitor.post(path, json={})):
                    assert (path, refused.status_code, "--no-secret" in refused.text) == (path, 401, True)
        assert visitor.get(f"{product.url}/elements").status_code == 200
        assert visitor.get("/t/local/").url.path == "/accounts/login/"
        visitor.set_up(re.search(r"http://\S+/setup/\S+", product.stderr)[0])
        assert "convert_time" in visitor.get("/t/local/tools/").text
        assert f">{product.url}</code>" in visitor.get("/t/local/endpoints/default/").text
        token = re.search(
            r'id="new-token">([^<]+)', visitor.submit("/t/local/endpoints/default/tokens/", name="A").text
        )
        with mcp_client(f"{product.origin}/mcp/local/default", token[1]) as client:
            assert client.view("convert_time")
        [server] = product.descendants("mcp_server_time")
        assert product.press_ctrl_c() == 0
        assert not is_alive(server)
        assert product.stdout == f"{product.stdout.split()[0]}\n"
        assert ('"path": "/mcp/elements"' in product.stderr, secret[:-1] in product.stderr) == (True, False)


def test_designs_are_live_when_the_url_appears_and_the_first_read_starts_a_generation(tmp_path):
    demo = shlex.join([sys.executable, "-m", "studio.demo"])
    with (
        ScriptedModel() as model,
        Product(tmp_path, "wrap", "--upstream", demo, settings=model.settings) as product,
        mcp_client(product.url) as client,
    ):
        assert '"type":"chart"' in (designed := client.view("daily_sales"))
        assert "Tailored" not in designed
        model.will_answer(answers.retitle("Tailored"))
        wait_until(lambda: "Tailored" in client.view("daily_sales"), "the model's view")
        assert len(model.requests) == 1
        assert '"type":"chart"' not in client.view("exchange_rates")
        model.will_answer(failure(401))  # Or the worker would wait for the generation that this read started.


def test_each_upstream_has_a_locked_folder_that_outlasts_it_and_is_backed_up(tmp_path):
    with ScriptedUpstream([tool("a.b")]) as first, ScriptedUpstream([tool("other")]) as second:
        with Product(tmp_path, "wrap", "--upstream-url", first.url) as product, mcp_client(product.url) as client:
            uri, url = client.view_uri("a.b"), product.url
            with Product(tmp_path, "wrap", "--upstream-url", first.url) as twin:
                assert twin.wait() == 1
                assert "Another wrap" in twin.stderr
            with (
                Product(tmp_path, "wrap", "--upstream-url", second.url, "--no-secret") as beside,
                mcp_client(beside.url) as other,
            ):
                assert beside.url == f"{beside.origin}/mcp"
                assert post(f"{beside.url}/local/default").status_code == 200
                assert [name for name in other.tools() if not name.startswith("_ui_")] == ["other"]
        assert first.calls == []

    product.run("backup", tmp_path / "saved.jsonl.gz")
    kept = {
        file: file.read_bytes()
        for name in ("secret-key", "url-secret", "wrap.port")
        for file in product.data.glob(f"wrap/*/{name}")
    }
    shutil.rmtree(product.data)
    for file, content in kept.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    last = max(file.parent.name for file in kept)
    for name in ("saved.jsonl.gz", f"saved.wrap-{last}.jsonl.gz"):
        product.run("restore", tmp_path / name)

    with Product(tmp_path, "wrap", "--upstream-url", first.url) as product, mcp_client(product.url) as client:
        assert "refused the connection" in product.stderr
        assert (client.view_uri("a.b"), product.url) == (uri, url)
        # A later run starts no worker until there is a job.
        wait_until(lambda: httpx2.get(f"{product.origin}/readyz", trust_env=False).json()["workers"] == "ok")
        assert product.descendants("worker_process") == []
        preview = client.call_tool("_ui_preview", {"toolName": "a.b", "spec": {"version": 1, "root": {"type": "auto"}}})
        assert json.loads(preview.content[0].text)["status"] == "passed"


def test_an_upstream_that_does_not_start_is_explained(tmp_path):
    with Product(tmp_path, "wrap", "--upstream", "no-such-program --flag") as product:
        assert product.wait() == 1
    assert "no-such-program was not found" in product.stderr
    assert product.stdout == ""


def test_it_chains_with_itself_and_takes_a_token_a_model_and_a_prompt(tmp_path, monkeypatch):
    (tmp_path / "style.txt").write_text("Use euros.")
    with ScriptedUpstream(token="upstream-token") as upstream, ScriptedModel() as model:
        monkeypatch.setenv("MCP_UPSTREAM_BEARER_TOKEN", "upstream-token")
        first = [*MANAGE, "wrap", "--upstream-url", upstream.url, "--cache-dir", tmp_path / "first"]
        variables = clean_environment() | {"GENUI_DATA_DIR": str(tmp_path / "unused"), "GENUI_BROWSER": "none"}
        flags = [
            "--model",
            "mine",
            "--api-key",
            "model-key",
            "--prompt",
            "Be calm.",
            "--prompt-file",
            tmp_path / "style.txt",
        ]
        settings = {"LLM_BASE_URL": model.settings["LLM_BASE_URL"]}
        with (
            child_process(first, stdout=subprocess.PIPE, env=variables, cwd=tmp_path) as inner,
            Product(tmp_path, "wrap", *flags, settings=settings, stdin=inner.stdout) as outer,
            mcp_client(outer.url) as client,
        ):
            assert client.text_of("echo", text="Through both") == "Through both"
            model.will_answer(answers.retitle("Calm"))
            client.call_tool("_ui_refine", {"toolName": "echo", "feedback": "Name it"})
            wait_until(lambda: model.prompts)
            assert ("Use euros." in model.prompts[0], "Be calm." in model.prompts[0]) == (True, True)
    assert len(list((tmp_path / "first/wrap").iterdir())) == 1


def test_hosts_of_both_kinds_launch_it_over_stdio_at_once(tmp_path):
    with ScriptedUpstream([tool("echo", inputSchema=WITH_HEADER)]) as upstream:
        arguments = [*map(str, MANAGE[1:]), "wrap", "--stdio", "--upstream-url", upstream.url]
        variables = clean_environment() | {"GENUI_DATA_DIR": str(tmp_path), "GENUI_BROWSER": "none"}
        launch = StdioServerParameters(command=sys.executable, args=arguments, env=variables, cwd=tmp_path)
        # Left to choose, the second would give up on its probe while the studio starts, and shake hands too.
        with mcp_client(launch, revision="2025-11-25") as old, mcp_client(launch, mode="2026-07-28") as new:
            for client in (old, new):
                assert client.view("echo").startswith("<!doctype html>")
                assert client.text_of("echo", text="Größe") == "Größe"
    assert len(list((tmp_path / "wrap").iterdir())) == 2
