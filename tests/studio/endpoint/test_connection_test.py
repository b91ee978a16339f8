"""Test the connection, through a proxy that gets one thing wrong at a time."""

import html
import re

import httpx2
import pytest
from oauth2_provider.models import Application

from studio.actions import endpoints
from studio.gateway import connector_walk
from tests.support.loopback import LoopbackServer

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

SIGN_IN_STEPS = ["Asking without a token", "Discovery", "Registration", "Token endpoint"]
CALLING_STEPS = ["Tools", "Event stream over POST", "Event stream over GET"]
# The start of a path, the proxy's own answer to it, and then the step that fails and its words.
FAULTS = [
    ("/mcp/", (401, "", {"www-authenticate": "Basic"}), "Asking without a token", "WWW-Authenticate"),
    ("/.well-known/", (404, ""), "Discovery", "got HTTP 404 instead of 200"),
    ("/.well-known/oauth-authorization", (200, "<html>"), "Discovery", "other than JSON"),
    ("/.well-known/oauth-protected", (200, {"resource": "elsewhere"}), "Discovery", "GENUI_PUBLIC_URL"),
    ("/oauth/register/", (403, ""), "Registration", "got HTTP 403 instead of 201"),
    ("/oauth/authorize/", (302, "", {"location": "https://sso.test/"}), "Registration", "leads to another site"),
    ("/oauth/token/", (400, {}), "Token endpoint", "other than the studio"),
    ("/no fault but buffering", None, "Event stream over POST", "buffers the stream"),
]


@pytest.fixture
def walk(browse, people):
    owner = browse(people.owner)

    def walk():
        page = owner.submit("/t/acme/endpoints/default/test/").text
        findings = re.findall(r'notice (success|danger)"><strong>([^<]+):</strong> ([^<]+)', page)
        return {step: html.unescape(words) if tone == "danger" else None for tone, step, words in findings}

    return walk


@pytest.mark.parametrize(("access", "steps"), [("oauth", SIGN_IN_STEPS), ("token", SIGN_IN_STEPS[:1]), ("open", [])])
def test_it_takes_the_steps_that_a_client_would_and_leaves_nothing_behind(walk, people, endpoint, access, steps):
    endpoints.configure_endpoint(people.owner, endpoint, access=access)
    assert list(walk().items()) == [(step, None) for step in steps + CALLING_STEPS]
    endpoint.refresh_from_db()
    assert (Application.objects.count(), endpoint.tokens.count(), endpoint.first_used_at) == (0, 0, None)


def test_it_names_the_step_that_fails(walk, people, endpoint, origin, settings, monkeypatch, subtests):
    def relay(request):
        if request.path.startswith(path):
            return wrong_answer
        answer = inside.request(request.command, request.path, headers=dict(request.headers), content=request.body)
        passed = {
            name: value for name, value in answer.headers.items() if name not in ("content-length", "transfer-encoding")
        }
        return answer.status_code, answer.text, passed

    endpoints.configure_endpoint(people.owner, endpoint, access="oauth")
    monkeypatch.setattr(connector_walk, "FIRST_EVENT_SECONDS", 0.1)
    with httpx2.Client(base_url=origin, trust_env=False, timeout=60) as inside, LoopbackServer(relay) as proxy:
        settings.EXTERNAL_URL = proxy.origin
        settings.OAUTH2_PROVIDER = settings.OAUTH2_PROVIDER | {"OIDC_ISS_ENDPOINT": proxy.origin}
        for path, wrong_answer, step, words in FAULTS:  # noqa: B007 - `relay` reads them
            with subtests.test(path):
                *passed, (failed, cause) = walk().items()
                assert (failed, words in cause, any(fault for _, fault in passed)) == (step, True, False), cause
    assert list(walk()) == SIGN_IN_STEPS[:1]  # Now the proxy is down.
