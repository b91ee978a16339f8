"""The sandbox proxy's policy. The playground's journey shows that a browser holds a view to it."""

import json

import pytest


def policy_of(response):
    return dict(directive.split(" ", 1) for directive in response["Content-Security-Policy"].split("; "))


def test_the_policy_allows_what_the_resource_declares_and_nothing_else(client):
    closed = policy_of(client.get("/sandbox/"))
    assert {closed[name] for name in ("default-src", "connect-src", "frame-src", "base-uri", "font-src")} == {"'none'"}
    assert "allow-same-origin" not in closed["sandbox"]

    declared = {"resourceDomains": ["https://*.cdn.test"], "connectDomains": ["wss://api.test:8443"]}
    opened = policy_of(
        client.get("/sandbox/", {"csp": json.dumps(declared | {"frameDomains": ["https://embed.test"]})})
    )
    assert {name: value for name, value in opened.items() if value != closed[name]} == {
        "script-src": "'unsafe-inline' https://*.cdn.test",
        "style-src": "'unsafe-inline' https://*.cdn.test",
        "img-src": "data: https://*.cdn.test",
        "media-src": "data: https://*.cdn.test",
        "font-src": "https://*.cdn.test",
        "connect-src": "wss://api.test:8443",
        "frame-src": "https://embed.test",
    }


@pytest.mark.parametrize("source", ["*", "https:", "'unsafe-eval'", "a.test; sandbox", "a.test\n", "<b>", 7])
def test_what_is_no_origin_is_refused_in_words(client, source):
    response = client.get("/sandbox/", {"csp": json.dumps({"resourceDomains": [source]})})
    assert (response.status_code, policy_of(response)) == (422, policy_of(client.get("/sandbox/")))
    assert "which is not an origin" in response.text
    assert not any(tag in response.text for tag in ("<script", "<b>"))
