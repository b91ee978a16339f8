"""A `wrap` behind a TLS proxy, as Claude's and ChatGPT's connectors would reach it."""

import re
import ssl
import subprocess
from contextlib import closing
from types import SimpleNamespace

import httpx2
import pytest
import trustme
from playwright.sync_api import expect

from tests.support import needs
from tests.support.clients import mcp_client, post, signing_in
from tests.support.loopback import LoopbackServer, free_port
from tests.support.product import PASSWORD, Product, Visitor
from tests.support.tls_proxy import server_context, tls_proxy
from tests.support.upstreams import ScriptedUpstream, child_process
from tests.support.workbench import press


@pytest.fixture(scope="module")
def exposed(tmp_path_factory):
    folder, authority, port = tmp_path_factory.mktemp("exposed"), trustme.CA(), free_port()
    authority.cert_pem.write_to_path(certificate := folder / "authority.pem")
    trust = ssl.create_default_context(cafile=certificate)
    with pytest.MonkeyPatch.context() as patch, ScriptedUpstream() as upstream, tls_proxy(authority, port) as origin:
        patch.setenv("SSL_CERT_FILE", str(certificate))
        patch.setenv("NODE_EXTRA_CA_CERTS", str(certificate))
        arguments = "wrap", "--upstream-url", upstream.url, "--port", str(port)
        settings = {"PUBLIC_URL": origin, "ALLOWED_NETWORKS": "127.0.0.1/32"}
        with Product(folder, *arguments, settings=settings) as product, Visitor(product, verify=trust) as visitor:
            visitor.headers["origin"] = origin
            visitor.set_up(re.search(r"https://\S+/setup/\S+", product.stderr)[0])
            visitor.follow_redirects = False
            assert product.url == f"{origin}/mcp"
            yield SimpleNamespace(url=product.url, port=port, visitor=visitor, authority=authority, trust=trust)
            assert "Traceback" not in product.stderr, product.stderr


def test_it_is_no_longer_open_on_loopback(exposed):
    assert post(f"http://127.0.0.1:{exposed.port}/mcp").status_code == 401


def test_the_connection_test_goes_through_the_proxy(exposed):
    page = exposed.visitor.submit("/t/local/endpoints/default/test/").text
    assert re.findall(r"</strong> (It answers[^<]*)", page) == ["It answers, and lists 1 tool.", "It answers."]


def test_the_python_client_signs_in_by_its_metadata_document(exposed):
    with LoopbackServer(lambda _: (200, document), tls=server_context(exposed.authority)) as site:
        client_id = f"{site.origin}/client.json"
        document = {"client_id": client_id, "client_name": "Mine", "redirect_uris": ["http://127.0.0.1/cimd/callback"]}
        auth = signing_in(
            exposed.url,
            exposed.visitor,
            client_metadata_url=client_id,
            http_client_factory=lambda: httpx2.AsyncClient(verify=exposed.trust, trust_env=False),
        )
        with mcp_client(exposed.url, auth=auth, verify=exposed.trust) as client:
            assert client.text_of("echo", text="Signed in") == "Signed in"
        assert len(site.requests) == 1


def test_the_typescript_client_registers_and_its_person_consents_in_chromium(exposed, browser):
    needs.node_module("@modelcontextprotocol/client")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    script = [needs.program("node"), needs.ROOT / "tests/support/signing_in.js", exposed.url]
    with (
        LoopbackServer(lambda _: (200, "You can close this tab.")) as way_back,
        child_process([*script, f"{way_back.origin}/callback"], **pipes) as client,
        closing(browser.new_context(ignore_https_errors=True)) as context,
    ):
        (page := context.new_page()).goto(client.stdout.readline().strip())
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        press(page, "Sign in")
        expect(page.get_by_role("heading", level=1)).to_have_text("Let TypeScript client use Acme's tools?")
        press(page, "Allow")
        expect(page.get_by_text("You can close this tab.")).to_be_visible()
        assert client.communicate(f"{page.url}\n", timeout=60)[0] == "Signed in\n"
