from ipaddress import ip_network

import pytest
from django.urls import reverse

from studio.actions import llm
from studio.queries.llm import account_of, model_of, tokens_used
from tests.support.answers import passed_trial, retitle
from tests.support.model import KEY, failure

TEAMS_KEY = "teams-own-key"


@pytest.fixture
def post(client, team, people, settings):
    settings.ALLOWED_NETWORKS = [ip_network("127.0.0.1/32")]
    client.force_login(people.owner)
    return lambda route, **fields: client.post(reverse(route, args=[team.slug]), fields)


@pytest.fixture
def typed(model):
    return {"provider": "compatible", "base_url": model.base_url, "name": "mine", "api_key": TEAMS_KEY}


def test_a_key_is_kept_but_never_shown(post, client, team, typed):
    page = client.get(post("model-save", **typed).url).text
    assert "now uses mine" in page
    assert TEAMS_KEY not in page
    assert account_of(team).encrypted_key not in page
    post("model-save", **typed | {"name": "other", "api_key": ""})
    assert (model_of(team).name, model_of(team).api_key) == ("other", TEAMS_KEY)
    post("model-save", **typed | {"api_key": "", "forget_key": "on"})
    assert model_of(team).api_key == ""


@pytest.mark.parametrize("route", ["model-save", "model-test", "model-list"])
def test_a_stored_key_does_not_follow_the_url(post, team, typed, model, route):
    post("model-save", **typed)
    response = post(route, **typed | {"base_url": f"{model.origin}/elsewhere", "api_key": ""})
    assert (response.status_code, model.requests, model_of(team).url) == (422, [], model.base_url)
    assert "The stored key is for another URL" in response.text


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"base_url": "llm.test"}, "URL: The URL must start with"),
        ({"name": ""}, "Model: This field is required"),
        ({"provider": "openai", "api_key": ""}, "OpenAI needs an API key"),
        ({"provider": "watson"}, "Provider: Select a valid choice"),
        ({"api_key": f"{TEAMS_KEY} x"}, "API key: A key has no spaces"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_stored(post, team, typed, mistake, cause):
    response = post("model-save", **typed | mistake)
    assert (response.status_code, account_of(team)) == (422, None)
    assert cause in response.text
    assert TEAMS_KEY not in response.text


def test_the_test_button_tries_the_form_or_else_the_environment(post, team, typed, model):
    model.will_answer(*passed_trial(), f"Sure! {retitle('Orders')}", "I cannot.", failure(503, "<b>Loading</b>"))
    page = post("model-test", **typed | {"api_key": ""}).text
    assert all(text in page for text in ("Editing a view works", "supports JSON Schema", "Calling a tool works"))
    page = post("model-test").text
    assert all(text in page for text in ("does not enforce a JSON Schema", "without calling the tool"))
    assert "HTTP 503. &lt;b&gt;Loading" in post("model-test", **typed).text
    keys = [request.headers["authorization"] for request in model.requests]
    assert keys == [None] * 3 + [f"Bearer {KEY}"] * 2 + [f"Bearer {TEAMS_KEY}"]
    assert (account_of(team), tokens_used(team)) == (None, 5 * 940)


def test_models_are_listed_as_text_before_one_is_named(post, typed, model):
    model.pages["/v1/models"] = 200, {"data": [{"id": "<i>small</i>"}]}
    assert "&lt;i&gt;small&lt;/i&gt;</option>" in post("model-list", **typed | {"name": ""}).text
    model.pages["/v1/models"] = 200, {"data": []}
    assert "lists no models" in post("model-list", **typed).text


def test_the_style_guide_and_limits_are_saved_or_explained(post, team):
    post("model-authoring", style_guide="Euros.\r\nNewest first.")
    post("model-limits", concurrency="1", monthly_tokens="5000")
    assert "only an operator" in post("model-limits", concurrency="9").text
    assert post("model-limits", monthly_tokens="-1").status_code == 422
    assert post("model-authoring", style_guide="x" * 4001).status_code == 422
    team.refresh_from_db()
    assert (team.style_guide, team.allows_custom_code) == ("Euros.\nNewest first.", False)
    assert (team.concurrency_limit, team.monthly_token_budget) == (1, 5000)


def test_a_viewer_sees_the_model_and_its_usage_but_no_form(client, team, people, model):
    llm.set_limits(people.owner, team, concurrency=None, monthly_tokens=900)
    model.will_answer("Ready")
    with llm.open_model(team) as opened:
        opened.ask([{"role": "user", "content": "Ready?"}])
    client.force_login(people.viewer)
    page = client.get(reverse("team-model", args=[team.slug])).text
    assert all(text in page for text in ("scripted", "<strong>940</strong> of 900", "Budget used"))
    assert not any(text in page for text in ("Save", KEY, model.origin.removeprefix("http://")))
