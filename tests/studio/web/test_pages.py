import json

import pytest

from genui.llm.tokens import count_tokens
from genui.spec.catalog import COMPONENTS
from studio.actions import jobs, samples
from studio.actions.discovery import record_failure, record_listing
from studio.actions.reviews import add_comment
from studio.actions.servers import request_discovery
from studio.models import Job
from studio.upstream.listing import Listing
from tests.support import answers
from tests.support.jobs import work
from tests.support.specs import titled
from tests.support.upstreams import text
from tests.support.upstreams import tool as definition


@pytest.mark.django_db(transaction=True)
def test_a_preview_calls_only_its_own_tool_and_the_reads_that_its_spec_names(as_operator, register, upstream, edit):
    reads = [definition(name, annotations={"readOnlyHint": True}) for name in ("named", "other")]
    upstream.tools = [definition("echo"), definition("write"), *reads]
    tool = register(upstream).tools.get(name="echo")
    buttons = [{"type": "button", "label": name, "tool": name} for name in ("named", "write")]
    edit(tool, "Linked", type="stack", children=buttons)

    def call(name, version):
        return as_operator.post(f"{tool.get_absolute_url()}call/?version={version}", {"name": name, "arguments": "{}"})

    attempts = [call("echo", 1), call("named", 1), call("other", 1), call("named", "standard"), call("write", 1)]
    assert [response.status_code for response in attempts] == [200, 200, 422, 422, 422]
    assert [params["name"] for params in upstream.calls] == ["echo", "named"]


def test_where_the_latest_version_is_served_the_page_offers_the_way_back(as_operator, team, tool, edit):
    team.endpoints.update(policy="latest")
    good, bad = edit(tool, "Good"), edit(tool, "Bad")
    assert "Draft" not in as_operator.get(bad.get_absolute_url()).text + as_operator.get("/t/acme/tools/").text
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
        ('\n{"title": "A",\n"root": {"type": "tabel"}}', "Line 3, /root"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=["syntax", "schema", "depth"],
)
def test_a_bad_spec_is_explained_and_kept(as_operator, tool, spec, message):
    response = as_operator.post(tool.get_absolute_url() + "edit/", {"spec": spec})
    assert response.status_code == 422
    assert message in response.text
    assert response.context["edit_form"]["spec"].value() == spec


@pytest.mark.database_engine
def test_a_sample_is_kept_exactly_and_within_limits(as_operator, tool, monkeypatch):
    def save(result):
        return as_operator.post(tool.get_absolute_url() + "samples/", {"arguments": "{}", "result": json.dumps(result)})

    monkeypatch.setattr(samples, "MAX_SAMPLES", 1)
    assert "at most 1,000,000" in save({"text": "x" * 1_000_000}).json()["error"]
    assert save({"id": 2**63 + 1}).status_code == 201
    assert "Delete one first" in save({}).json()["error"]
    assert tool.samples.get().result == {"id": 2**63 + 1}


@pytest.mark.database_engine
def test_an_upstreams_text_stays_text_and_a_view_is_never_a_page(as_operator, server, edit, accept, people):
    record_listing(server, Listing([definition("<b>x", description="<script>alert(1)</script>")], ["<b>odd"]))
    tool = server.tools.get(removed_at=None)
    accept(server)
    record_listing(server, Listing([definition("<b>x", description="<script>alert(2)</script>")], ["<b>odd"]))
    version = edit(tool, "<b>title")
    add_comment(people.editor, version, "<b>comment")
    paths = ("", "tools/", "reviews/", "servers/shop/", "servers/shop/changes/", "endpoints/default/tools/", "audit/")
    team_pages = [f"/t/acme/{path}" for path in paths]
    for url in [*team_pages, *(tool.get_absolute_url() + path for path in ("", "review/", "history/", "definition/"))]:
        response = as_operator.get(url)
        assert "&lt;b&gt;x" in response.text, url
        assert "<b>" not in response.text
        assert "<script>alert" not in response.text
        assert response["content-security-policy"].startswith("default-src 'self'")
    assert as_operator.get(tool.get_absolute_url() + "view/")["content-type"] == "application/json"


def test_the_catalog_is_public(client, db):
    assert {element["tagName"] for element in client.get("/elements").json()["elements"]} == set(COMPONENTS)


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


@pytest.mark.parametrize(
    ("pasted", "result"),
    [
        ("a,b\r\n1,2", text("a,b\n1,2")),
        ('{"content": "Hello", "n": 1}', text('{"content": "Hello", "n": 1}')),
        ('{"content": [{"type": "text", "text": "Hi"}], "isError": true}', text("Hi") | {"isError": True}),
        ('{"jsonrpc": "2.0", "id": 1, "result": {"content": [{"type": "text", "text": "Hi"}]}}', text("Hi")),
    ],
    ids=["csv", "data", "result", "response"],
)
@pytest.mark.database_engine
def test_a_pasted_sample_is_read_as_meant_and_survives_its_editor(as_operator, tool, pasted, result):
    as_operator.post(tool.get_absolute_url() + "samples/new/", {"arguments": "{}", "result": pasted})
    assert tool.samples.get().result == result
    url = f"{tool.get_absolute_url()}samples/{tool.samples.get().pk}/edit/"
    as_operator.post(url, as_operator.get(url).context["form"].initial | {"name": "Renamed"})
    assert list(tool.samples.values_list("name", "result")) == [("Renamed", result)]


@pytest.mark.parametrize(("value", "reason"), [('"\\ud83d"', "half of a character"), ("1e999", "too large")])
@pytest.mark.database_engine
def test_a_sample_that_no_page_could_show_is_refused(as_operator, tool, value, reason):
    pasted = {"arguments": "{}", "result": f'{{"structuredContent": {{"a": {value}}}}}'}
    assert reason in as_operator.post(tool.get_absolute_url() + "samples/new/", pasted).text
    assert not tool.samples.exists()


def test_a_slip_in_a_whole_result_is_not_taken_for_text(as_operator, tool):
    response = as_operator.post(
        tool.get_absolute_url() + "samples/new/", {"arguments": "{}", "result": '{"content": [\n{]}'}
    )
    assert "Line 2, column 2 is not JSON" in response.text
    assert not tool.samples.exists()


@pytest.mark.parametrize("is_checked", [False, True])
def test_of_two_edits_at_once_both_are_kept_and_the_second_is_told(visit, tool, is_checked):
    def save(role):
        return visit(role).post(
            tool.get_absolute_url() + "edit/?version=standard", {"spec": json.dumps(titled(role))}, follow=True
        )

    assert "came first" not in save("editor").text
    if is_checked:
        work()
    assert "came first" in save("reviewer").text
    work()
    tool.refresh_from_db()
    assert (tool.latest.spec["title"], tool.versions.count()) == ("editor", 2)


@pytest.mark.database_engine
def test_home_says_what_needs_attention(as_operator, server, tool, edit, approve, accept, people):
    assert "Nothing needs attention" in as_operator.get("/t/acme/").text
    edit(tool, "Draft")
    record_failure(jobs.claim(request_discovery(people.editor, server).pk), "It is down.")
    home = as_operator.get("/t/acme/").text
    assert all(concern in home for concern in ("Waiting for review", "Failing servers", "It is down."))
    record_listing(server, Listing([definition("echo", description="New")]))
    home = as_operator.get("/t/acme/").text
    assert [concern in home for concern in ("held back", "Running jobs", "Failing servers")] == [True, True, False]
    work()
    approve(tool.versions.get())
    accept(server)
    record_listing(server, Listing([]))
    assert "Shop removed it" in as_operator.get("/t/acme/").text
    as_operator.post(tool.get_absolute_url() + "definition/seen/")
    assert "Nothing needs attention" in as_operator.get("/t/acme/").text
