import json

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from genui.author import count_tokens
from genui.spec.catalog import COMPONENTS
from studio.actions import samples
from studio.actions.discovery import record_listing
from studio.actions.endpoints import create_token
from studio.models import Event, Job, Membership, ModelAccount, QueuedMessage, Role, Server, SetupLink, Team
from studio.upstream.listing import Listing
from tests.support import answers
from tests.support.jobs import work
from tests.support.upstreams import ScriptedUpstream
from tests.support.upstreams import tool as definition

ADD_SERVER = "/t/acme/add-server/"


@pytest.fixture
def as_operator(client, people):
    client.force_login(people.operator)
    return client


@pytest.mark.django_db(transaction=True)
def test_a_wrong_token_keeps_the_form_and_the_right_one_is_never_shown_again(as_operator):
    with ScriptedUpstream(token="right-token") as upstream:
        form = {"name": "Shop", "transport": "http", "url": upstream.url, "headers": "X-Team: blue-team"}
        refused = as_operator.post(ADD_SERVER, form | {"token": "wrong-token"})
        assert refused.status_code == 422
        for kept in ("refused the credentials", upstream.url, "wrong-token", "X-Team: blue-team"):
            assert kept in refused.text
        assert not Server.objects.exists()
        page = as_operator.post(ADD_SERVER, form | {"token": "right-token"}, follow=True).text
    assert upstream.requests[-1].headers["x-team"] == "blue-team"
    assert "found 1 tool." in page
    server = Server.objects.get()
    admin_page = as_operator.get(reverse("admin:studio_server_change", args=[server.pk])).text
    for secret in ("right-token", "blue-team", server.encrypted_target):
        assert secret not in page + admin_page


@pytest.mark.django_db(transaction=True)
def test_an_owner_can_neither_start_a_program_nor_reach_loopback(client, people, upstream, tmp_path):
    client.force_login(people.owner)
    program = {"name": "A", "transport": "stdio", "command": f"touch {tmp_path}/ran"}
    assert "Only operators may add stdio servers" in client.post(ADD_SERVER, program).text
    assert "private address" in client.post(ADD_SERVER, {"name": "A", "transport": "http", "url": upstream.url}).text
    assert (list(tmp_path.iterdir()), upstream.requests, Server.objects.count()) == ([], [], 0)


@pytest.mark.django_db(transaction=True)
def test_a_view_calls_only_its_own_tool_and_those_that_its_spec_names(as_operator, register, upstream, edit):
    upstream.tools = [definition(name) for name in ("echo", "named", "other")]
    tool = register(upstream).tools.get(name="echo")
    edit(tool, "Linked", type="button", label="Go", tool="named")

    def call(name, version):
        return as_operator.post(f"{tool.get_absolute_url()}call/?version={version}", {"name": name, "arguments": "{}"})

    attempts = [call("echo", 1), call("named", 1), call("other", 1), call("named", "standard")]
    assert [response.status_code for response in attempts] == [200, 200, 422, 422]
    assert [params["name"] for params in upstream.calls] == ["echo", "named"]


def test_where_the_latest_version_is_served_the_page_offers_the_way_back(as_operator, team, tool, edit):
    team.endpoints.update(policy="latest")
    good, bad = edit(tool, "Good"), edit(tool, "Bad")
    assert "Draft" not in as_operator.get(bad.get_absolute_url()).text + as_operator.get("/t/acme/").text
    assert "Serve this version" in as_operator.get(good.get_absolute_url()).text
    url = f"{tool.get_absolute_url()}make-latest/?version=1"
    assert ">Live<" in as_operator.post(url, {"seen_latest_id": bad.pk}, follow=True).text


def test_without_a_model_the_page_says_how_to_set_one(as_operator, tool):
    page = as_operator.get(tool.get_absolute_url()).text
    assert "Model page" in page
    assert "Save as a new version" in page


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ('{"root":\n oops}', "Line 2, column 2 is not JSON"),
        ('{"root": {"type": "tabel"}}', "/root"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=["syntax", "schema", "depth"],
)
def test_a_bad_spec_is_explained_and_kept(as_operator, tool, spec, message):
    response = as_operator.post(tool.get_absolute_url() + "edit/", {"spec": spec})
    assert response.status_code == 422
    assert message in response.text
    assert response.context["edit_form"]["spec"].value() == spec


def test_a_sample_is_kept_exactly_and_within_limits(as_operator, tool, monkeypatch):
    def save(result):
        return as_operator.post(tool.get_absolute_url() + "samples/", {"arguments": "{}", "result": json.dumps(result)})

    monkeypatch.setattr(samples, "MAX_SAMPLES", 1)
    assert "at most 1,000,000" in save({"text": "x" * 1_000_000}).json()["error"]
    assert save({"id": 2**63 + 1}).status_code == 201
    assert "Delete one first" in save({}).json()["error"]
    assert tool.samples.get().result == {"id": 2**63 + 1}


def test_an_upstreams_text_stays_text_and_a_view_is_never_a_page(as_operator, server):
    record_listing(server, Listing([definition("<b>x", description="<script>alert(1)</script>")], ["<b>odd"]))
    tool = server.tools.get(removed_at=None)
    for url in ("/t/acme/", server.get_absolute_url(), tool.get_absolute_url(), "/t/acme/endpoints/default/"):
        response = as_operator.get(url)
        assert "&lt;b&gt;x" in response.text
        assert "<b>" not in response.text
        assert "<script>alert" not in response.text
        assert response["content-security-policy"].startswith("default-src 'self'")
    assert as_operator.get(tool.get_absolute_url() + "view/")["content-type"] == "application/json"


@pytest.mark.parametrize("url", ["/t/acme/", "/t/acme/servers/shop/", "/t/acme/endpoints/default/"])
def test_lists_make_no_query_for_each_row(as_operator, server, edit, approve, url):
    def queries(count):
        record_listing(server, Listing([definition(f"tool{count}_{n}") for n in range(count)]))
        for tool in server.tools.filter(removed_at=None):
            approve(edit(tool, "Look"))
        with CaptureQueriesContext(connection) as captured:
            assert f"tool{count}_1" in as_operator.get(url).text
        return len(captured)

    assert queries(2) == queries(20)


def test_the_catalog_is_public(client, db):
    assert {element["tagName"] for element in client.get("/elements").json()["elements"]} == set(COMPONENTS)


def test_the_admin_shows_every_model_to_operators_only(client, people, team, tool, refine, approve):
    approve(refine(tool, answers.retitle("Look")).version).screenshots.create(name="light", png=b"")
    ModelAccount.objects.create(team=team, provider="ollama", name="local")
    samples.save_sample(people.editor, tool, "", {}, {})
    create_token(people.owner, team.endpoints.get(), "Token")
    SetupLink.objects.create(digest="d", expires_at=team.created_at)
    Event.objects.create(group="g", message={})
    QueuedMessage.objects.create(queue="q", body="")
    client.force_login(people.operator)
    for model in apps.get_app_config("studio").get_models():
        listing = reverse(f"admin:studio_{model._meta.model_name}_changelist")
        assert client.get(listing, {"q": "x"}).status_code == 200
        assert client.get(f"{listing}{model.objects.first().pk}/change/").status_code == 200
    assert client.post(reverse("admin:studio_version_change", args=[tool.latest_id]), {}).status_code == 403
    client.force_login(people.owner)
    assert client.get("/admin/studio/server/").status_code == 302


def test_an_operator_adds_teams_and_members_in_the_admin(as_operator, people):
    assert as_operator.post("/admin/studio/team/add/", {"name": "Support"}).status_code == 302
    team = Team.objects.get(slug="support")
    as_operator.post("/admin/studio/membership/add/", {"team": team.pk, "user": people.viewer.pk, "role": Role.EDITOR})
    assert Membership.objects.get(team=team).role == Role.EDITOR
    assert team.endpoints.exists()
    assert [entry.action for entry in team.audit_entries.order_by("pk")] == ["team.create", "member.set_role"]


def test_bulk_generation_gives_its_estimate_before_it_starts(as_operator, tool, sample, model):
    sample(tool, {"total": 3})
    url = tool.server.get_absolute_url() + "generate/"
    [choice] = as_operator.get(url).context["choices"]
    assert (choice.tools, Job.objects.count()) == (1, 0)
    assert "0 of 1 done" in as_operator.post(url, {"which": "all"}, follow=True).text
    model.will_answer(answers.retitle("Tailored"))
    work()
    assert choice.tokens >= count_tokens(model.prompts[0]) > choice.tokens / 2
    assert "1 of 1 done" in as_operator.get(tool.server.get_absolute_url()).text
    assert "1 from the cache" in as_operator.get(url).text
