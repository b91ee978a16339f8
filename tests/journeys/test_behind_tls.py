"""`serve` with an https URL, and the headers that each kind of proxy sends it."""

import re

import httpx2
import pytest

from tests.support.loopback import free_port
from tests.support.product import PASSWORD, Product

PUBLIC = "https://studio.example"
PROXIES = {
    "tells all": {"host": "studio.example", "x-forwarded-proto": "https", "x-forwarded-for": "203.0.113.9"},
    "tells nothing": {"host": "studio.example"},
    "names the address that it passes to": {"x-forwarded-for": "203.0.113.9"},
}


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """A client on the studio's own port, signed in. It sends its cookies itself, since they are for https."""
    port = free_port()
    with (
        Product(
            tmp_path_factory.mktemp("tls"),
            "serve",
            "--port",
            str(port),
            "--workers",
            "0",
            settings={"PUBLIC_URL": PUBLIC},
        ) as product,
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client,
    ):
        link = product.url.removeprefix(PUBLIC)
        client.csrf = client.get(link).cookies["genui_csrf"]
        account = {"username": "ada", "password": PASSWORD, "team_name": "Acme", "csrfmiddlewaretoken": client.csrf}
        headers = {"origin": PUBLIC, "cookie": f"genui_csrf={client.csrf}", **PROXIES["tells all"]}
        cookies = client.post(link, data=account, headers=headers).cookies
        assert all(cookie.secure for cookie in cookies.jar)
        client.headers["cookie"] = f"genui_csrf={client.csrf}; genui_session={cookies['genui_session']}"
        assert "GENUI_PROXY_COUNT is not set" in product.stderr
        yield client


@pytest.mark.parametrize("proxy", PROXIES)
def test_every_url_is_the_public_one_and_forms_work(studio, proxy):
    headers = PROXIES[proxy]
    page = studio.get("/t/acme/endpoints/default/", headers=headers)
    assert f"{PUBLIC}/mcp/acme/default" in page.text
    assert "127.0.0.1" not in page.text
    assert page.headers["strict-transport-security"] == f"max-age={30 * 24 * 60 * 60}"
    metadata = studio.get("/.well-known/oauth-authorization-server", headers=headers).text
    assert set(re.findall(r"https?://[^/\"]+", metadata)) == {PUBLIC}
    registered = studio.post("/oauth/register/", json={"redirect_uris": ["http://127.0.0.1/"]}, headers=headers)
    assert registered.json()["registration_client_uri"].startswith(f"{PUBLIC}/")
    form = {"name": proxy, "csrfmiddlewaretoken": studio.csrf}
    assert studio.post("/new-team/", data=form, headers=headers | {"origin": PUBLIC}).status_code == 302
    assert (
        studio.post("/new-team/", data=form, headers=headers | {"origin": "http://studio.example"}).status_code == 403
    )


def test_plain_http_is_sent_to_https_but_for_a_health_check(studio):
    plain = {"host": "studio.example", "x-forwarded-proto": "http"}
    assert studio.get("/t/acme/?page=2", headers=plain).headers["location"] == f"{PUBLIC}/t/acme/?page=2"
    assert studio.get("/healthz", headers=plain).status_code == 200


def test_its_own_port_still_takes_forms(studio):
    form, origin = {"name": "Direct", "csrfmiddlewaretoken": studio.csrf}, str(studio.base_url).rstrip("/")
    assert studio.post("/new-team/", data=form, headers={"origin": origin}).status_code == 302
    assert studio.post("/new-team/", data=form, headers={"origin": "http://127.0.0.1:1"}).status_code == 403
