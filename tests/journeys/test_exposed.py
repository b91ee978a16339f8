"""A `wrap` behind a TLS proxy, as Claude's and ChatGPT's connectors would reach it."""

import json
import re
import ssl
import subprocess
from contextlib import closing, contextmanager
from types import SimpleNamespace

import httpx2
import pytest
import trustme
from playwright.sync_api import expect

from genui.host_profiles import HOST_PROFILES
from tests.support import needs
from tests.support.clients import mcp_client, post, signing_in
from tests.support.connector import Connector
from tests.support.host.views import button
from tests.support.loopback import LoopbackServer, free_port
from tests.support.product import PASSWORD, Product, Visitor
from tests.support.tls_proxy import server_context, tls_proxy
from tests.support.upstreams import ScriptedUpstream, child_process
from tests.support.waiting import wait_until
from tests.support.workbench import press

ORDERS = [{"order": f"A-{number}", "buyer": "Ann"} for number in range(1, 10)]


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
            yield SimpleNamespace(
                url=product.url, port=port, visitor=visitor, authority=authority, trust=trust, upstream=upstream
            )
            assert "Traceback" not in product.stderr, product.stderr


def test_it_is_no_longer_open_on_loopback(exposed):
    assert post(f"http://127.0.0.1:{exposed.port}/mcp").status_code == 401


def test_the_connection_test_goes_through_the_proxy(exposed):
    page = exposed.visitor.submit("/t/local/endpoints/default/test/").text
    assert re.findall(r"</strong> (It answers[^<]*)", page) == ["It answers, and lists 1 tool.", "It answers."]
    assert (page.count("Events arrive as they are sent"), "notice danger" in page) == (2, False)


@pytest.fixture(scope="module")
def with_buttons(exposed):
    """The tool, which may write, has a view with a button that calls it and one that sends a message."""
    actions = [{"label": "Ship", "tool": "echo", "arguments": {"text": "Shipped {{order}}"}}]
    actions.append({"label": "Ask", "message": "Where is {{order}}?"})
    spec = {"version": 1, "title": "Our orders", "root": {"type": "table", "actions": actions}}
    tool = re.search(r'href="(/t/[^"]+)">echo</a>', exposed.visitor.get("/t/local/tools/").text)[1]
    exposed.visitor.submit(f"{tool}edit/", spec=json.dumps(spec))


@contextmanager
def metadata_document(exposed, metadata):
    """Yields the URL of a client ID metadata document."""
    with LoopbackServer(lambda _: (200, {**metadata, "client_id": url}), tls=server_context(exposed.authority)) as site:
        url = f"{site.origin}/client.json"
        yield url


@pytest.fixture
def http(exposed):
    with httpx2.Client(verify=exposed.trust, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize("profile", HOST_PROFILES.values(), ids=HOST_PROFILES)
def test_each_host_signs_in_shows_a_card_opens_it_writes_and_refreshes(exposed, with_buttons, http, host, profile):
    with metadata_document(exposed, profile.client_metadata) as document_url:
        connector = Connector(profile, http, exposed.url).sign_in(exposed.visitor, document_url)

    def served_view():
        [tool] = [each for each in connector.ask("tools/list")["tools"] if each["name"] == "echo"]
        html = connector.ask("resources/read", uri=tool["_meta"]["ui"]["resourceUri"])["contents"][0]["text"]
        return "Our orders" in html and html

    html, arguments = wait_until(served_view), {"text": json.dumps(ORDERS)}
    call = {"arguments": arguments, "result": connector.ask("tools/call", name="echo", arguments=arguments)}
    view = host.open(
        html, profile=profile, card=True, on_call=lambda asked: connector.ask("tools/call", **asked), **call
    )
    first, last = (view.frame.get_by_role("cell", name=order["order"], exact=True) for order in (ORDERS[0], ORDERS[-1]))
    expect(first).to_be_visible()
    expect(last).to_be_hidden()
    view.frame.wait_for_function("() => document.body.scrollHeight <= innerHeight && innerHeight <= 500")
    button(view, "Open").click()
    expect(last).to_be_visible()

    if "serverTools" in profile.capabilities:
        button(view, "Ship").first.click()
        button(view, "Confirm").click()
        expect(view.frame.get_by_text("Shipped A-1", exact=True)).to_be_visible()
        assert exposed.upstream.calls[-1]["arguments"] == {"text": "Shipped A-1"}
    else:
        expect(button(view, "Ship")).to_have_count(0)
    if "message" in profile.capabilities + profile.undeclared_capabilities:
        button(view, "Ask").first.click()
        assert view.wait_for("ui/message")[0]["content"][0]["text"] == "Where is A-1?"
    assert view.errors == []

    for tokens in connector.refresh():
        assert connector.post("tools/list", tokens=tokens).status_code == 200


def test_a_client_that_cannot_do_without_a_key_is_refused(exposed, http):
    profile = HOST_PROFILES["chatgpt"]
    metadata = {**profile.client_metadata, "token_endpoint_auth_methods_supported": ["private_key_jwt"]}
    with metadata_document(exposed, metadata) as document_url, pytest.raises(httpx2.HTTPStatusError, match="400"):
        Connector(profile, http, exposed.url).sign_in(exposed.visitor, document_url)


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
