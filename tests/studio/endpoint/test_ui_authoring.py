"""An agent writes views through the endpoint, with no model."""

import json

import pytest
from django.utils import timezone
from mcp.shared.exceptions import MCPError
from mcp_types import Implementation, PromptReference

from genui.checks import Report
from studio.actions import curation, jobs
from studio.actions.endpoints import configure_endpoint, create_token
from studio.actions.previews import LIFETIME, store_preview
from studio.actions.retention import delete_old_rows
from studio.actions.versions import save_edit, store_designs
from studio.gateway.ui_tools import calls
from studio.models import AuditEntry, CheckReport, Job, Sample, Tool, Version
from studio.queries.reviews import obstacle_to_approval
from tests.support.clients import mcp_client
from tests.support.specs import titled
from tests.support.tracker import ISSUES, ROW, triage
from tests.support.upstreams import text

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

OPENED = {"field": "state", "is": "opened"}


@pytest.fixture
def agent(tracker, url, editing_token):
    with mcp_client(url, editing_token, client_info=Implementation(name="Quill", version="1")) as client:
        yield client


def use(client, name, **arguments):
    result = client.call_tool(name, arguments)
    answer = json.loads(result.content[0].text)
    assert result.is_error == (answer.get("status") == "failed")
    return answer


@pytest.mark.usefixtures("_worker")
def test_an_agent_samples_previews_and_submits_in_its_persons_name(agent, tracker, people, team, endpoint):
    assert "_ui_preview" in use(agent, "_ui_refine", toolName="list_issues", feedback="Add Close")["message"]
    assert "_ui_catalog" in agent.get_prompt("design_a_view", {"wish": "Triage"}).messages[0].content.text
    for _ in range(2):
        sampled = use(agent, "_ui_sample", toolName="list_issues", arguments={"project": "web"})
    assert len(sampled["excerpt"]["issues"]) < len(ISSUES)
    sample = Sample.objects.get()
    assert "hunter2" not in json.dumps([sampled, sample.result])
    assert sample.created_by == people.owner

    misspelt = triage(columns=["number", "titel"])
    for name in ("_ui_preview", "_ui_submit"):
        [fault] = use(agent, name, toolName="list_issues", spec=misspelt)["faults"]
        assert fault["pointer"] == "/root"
        assert 'Did you mean "title"?' in fault["message"]
    previewed = use(agent, "_ui_preview", toolName="list_issues", spec=json.dumps(triage(where=OPENED)))
    [remark] = previewed["remarks"]
    assert remark["message"].endswith('part\'s samples is "opened". There, "state" is "open".')
    assert (previewed["status"], "pictures" in previewed) == ("passed", False)
    assert all(cause in " ".join(previewed["notChecked"]) for cause in ("no Chromium", "no sample of get_issue"))
    assert not Version.objects.exclude(source="designer").exists()
    assert not Job.objects.filter(kind=Job.Kind.PREVIEW).exists()

    configure_endpoint(people.owner, endpoint, policy="approved")
    use(agent, "_ui_list")
    submitted = use(agent, "_ui_submit", toolName="list_issues", spec=triage(), summary="Triage")
    assert (submitted["status"], submitted["isNew"]) == ("awaiting_review", True)
    assert use(agent, "_ui_submit", toolName="list_issues", spec=triage()) == submitted | {"isNew": False}
    version = Version.objects.get(source="edit")
    assert (version.author, version.client, version.instruction) == (people.owner, "Quill (Token Editing)", "Triage")
    team.requires_second_person = True
    assert "second person" in obstacle_to_approval(version, people.owner, team)
    inspected = use(agent, "_ui_inspect", toolName="list_issues")
    assert (inspected["latestSpec"], inspected["lastRequest"]["status"]) == (triage(), "awaiting_review")
    audited = set(AuditEntry.objects.filter(user=people.owner).values_list("action", flat=True))
    assert audited >= {"tool.run", "sample.save", "version.create"}
    assert [call["name"] for call in tracker.calls] == ["list_issues", "list_issues"]

    design = Job.objects.create(team=team, server=version.tool.server, kind="design", payload={"tool_ids": []})
    Tool.objects.filter(pk=version.tool_id).update(latest=None, is_latest_chosen=False)
    store_designs(jobs.claim(design.pk), {version.tool: (triage(where=OPENED), Report(()))})
    following = use(agent, "_ui_submit", toolName="list_issues", spec=triage(columns=["title"]))
    assert "follows version 2, which the studio designed" in following["message"]


@pytest.mark.usefixtures("_worker")
def test_an_agent_is_held_to_the_endpoints_curation(agent, tracker, people, endpoint, url, sample):
    tools, entries = (
        {each.name: each for each in Tool.objects.all()},
        {each.name: each for each in endpoint.entries.all()},
    )
    sample(tools["list_issues"], {"issues": [{"number": 9, "title": "Of another project"}]})
    purge = titled("Purge", type="button", label="Purge", tool="purge_issues")
    save_edit(people.editor, tools["close_issue"], purge, parent=None, seen_latest_id=None)
    curation.exclude_tools(people.reviewer, endpoint, Tool.objects.filter(name="purge_issues"))
    curation.curate_tool(people.reviewer, entries["list_issues"], name="issues", fixed_arguments={"project": "web"})
    curation.curate_tool(people.reviewer, entries["get_issue"], name="issue", visibility="app")
    use(agent, "_ui_list")

    assert "another project" not in json.dumps(use(agent, "_ui_inspect", toolName="issues"))
    for name, cause in [("close_issue", "may change data"), ("issue", "only for views"), ("purge_issues", "no tool")]:
        assert cause in use(agent, "_ui_sample", toolName=name, arguments={"number": 1})["message"]
    use(agent, "_ui_sample", toolName="issues", arguments={"project": "payroll"})
    assert [call["arguments"] for call in tracker.calls] == [{"project": "web"}]
    inspected = use(agent, "_ui_inspect", toolName="issues")
    assert (inspected["samples"], inspected["excerpt"]["issues"][0]["number"]) == ([{"arguments": {}}], 1)
    assert {feed["tool"]: feed["arguments"] for feed in inspected["canFeed"]} == {"issue": ROW, "close_issue": ROW}
    assert {feed["argumentsFrom"] for feed in inspected["canFeed"]} == {"a guess by the names"}

    for hidden in ("purge_issues", "shop/purge_issues"):
        asked = titled("Purge", type="button", label="Purge", tool=hidden)
        assert "no tool" in use(agent, "_ui_submit", toolName="issues", spec=asked)["faults"][0]["message"]
    guessed = titled("Purge", type="button", label="Purge", tool="purge")
    revealing = [
        use(agent, "_ui_preview", toolName="issues", spec=guessed),
        use(agent, "_ui_inspect", toolName="close_issue"),
        use(agent, "_ui_inspect", toolName="close_issue", asFile=True),
        use(agent, "_ui_inspect", toolName="issues"),
        use(agent, "_ui_list"),
    ]
    assert "purge_issues" not in json.dumps(revealing)
    for name in ("_ui_preview", "_ui_submit"):
        assert "no tool" in use(agent, name, toolName="close_issue", spec=revealing[1]["spec"])["faults"][0]["message"]

    board = {"root": {"type": "query", "tool": "issues", "show": triage(get="issue")["root"]}}
    assert "newApp" in use(agent, "_ui_submit", toolName="board", spec=board)["message"]
    created = use(agent, "_ui_submit", toolName="board", spec=board, newApp={"description": "All."})
    assert (created["status"], "earlier view" in created["message"]) == ("live", False)
    stored = Tool.objects.get(name="board").latest.spec["root"]
    assert (stored["tool"], stored["arguments"]) == ("shop/list_issues", {"project": None})
    assert stored["show"]["detail"] == {"type": "query", "tool": "shop/get_issue", "arguments": ROW}
    again = use(agent, "_ui_inspect", toolName="board")["spec"]
    assert again["root"]["tool"] == "issues"
    assert use(agent, "_ui_submit", toolName="board", spec=again)["isNew"] is False
    assert "board" in agent.tools()

    reading = create_token(people.owner, endpoint, "Reading", may_edit=True, is_read_only=True)
    with mcp_client(url, reading) as reader:
        assert "close_issue" not in json.dumps(use(reader, "_ui_list"))
        clash = use(reader, "_ui_preview", toolName="close_issue", spec=board, newApp={"description": "All."})
        assert clash["message"] == "The name close_issue is taken. Choose another."
        assert (
            "no tool" in use(reader, "_ui_preview", toolName="issues", spec=triage(get="issue"))["faults"][0]["message"]
        )


def test_the_teams_checks_quote_no_sample_that_the_agent_does_not_get(agent, people, endpoint, sample, monkeypatch):
    def last_faults():
        return json.dumps(use(agent, "_ui_inspect", toolName="list_issues")["lastRequest"]["faults"])

    monkeypatch.setattr(calls, "BROWSER_TIMEOUT_SECONDS", 0.01)
    use(agent, "_ui_submit", toolName="list_issues", spec=triage())
    thrown = {"name": "exceptions", "label": "Nothing throws", "status": "failed", "messages": ["It threw: salary"]}
    CheckReport.objects.update(outcome="failed", checks=[thrown])
    kept = sample(tool := Tool.objects.get(name="list_issues"), {"issues": [{"number": 9, "salary": 1}]})
    assert "salary" in last_faults()
    with_secret = sample(tool, {"issues": [], "password": "hunter2hunter2"})
    assert "salary" not in last_faults()
    with_secret.delete()

    curation.curate_tool(people.reviewer, endpoint.entries.get(tool=kept.tool), fixed_arguments={"project": "web"})
    assert ("salary" in (faults := last_faults()), "exceptions" in faults) == (False, True)
    refused = use(agent, "_ui_submit", toolName="list_issues", spec=triage(columns=["salery"]))
    assert ("salary" in json.dumps(refused), refused["faults"][0]["pointer"]) == (False, "/root")


def test_the_live_spec_is_not_new_although_a_later_version_calls_other_tools(agent, people, endpoint):
    tool = Tool.objects.get(name="list_issues")
    live = save_edit(people.editor, tool, triage(get="shop/get_issue"), parent=None, seen_latest_id=None)
    later = save_edit(people.editor, tool, titled("Later"), parent=live, seen_latest_id=None)
    CheckReport.objects.update(outcome="passed")
    Job.objects.filter(kind=Job.Kind.CHECK).delete()
    Tool.objects.filter(pk=tool.pk).update(latest=later)
    endpoint.entries.filter(tool=tool).update(pinned=live)
    assert use(agent, "_ui_submit", toolName="list_issues", spec=triage())["isNew"] is False


def test_without_a_worker_or_a_result_an_agent_is_told_why(agent, tracker, people, endpoint, url, monkeypatch):
    monkeypatch.setattr(calls, "BROWSER_TIMEOUT_SECONDS", 0.01)
    tracker.on_call = lambda _: text("The tracker is down") | {"isError": True}
    assert "tracker is down" in use(agent, "_ui_sample", toolName="list_issues")["message"]
    assert not Sample.objects.exists()

    def preview():
        return use(agent, "_ui_preview", toolName="list_issues", spec=triage())

    previews = Job.objects.filter(kind=Job.Kind.PREVIEW)
    busy = preview()
    assert (busy["status"], "server is busy" in busy["message"]) == ("running", True)
    job = jobs.claim(previews.get().pk)
    assert (preview(), previews.get()) == (busy, job)
    store_preview(job, Report((), {"card": b"png"}))
    assert (preview()["pictures"], previews.exists()) == (["card"], False)
    preview()
    jobs.fail(jobs.claim(previews.get().pk), "It broke.")
    preview()
    previews.update(created_at=timezone.now() - LIFETIME)
    delete_old_rows()
    assert not previews.exists()

    assert use(agent, "_ui_submit", toolName="list_issues", spec=triage())["status"] == "running"
    wrong = {"root": {"type": "stack", "children": [{"type": "tabel"}]}}
    [fault] = use(agent, "_ui_submit", toolName="list_issues", spec=wrong)["faults"]
    assert fault["pointer"] == "/root/children/0/type"

    for name, tool in agent.tools().items():
        if name.startswith("_ui_"):
            assert tool.annotations.title
            assert tool.annotations.open_world_hint is not None
    completed = agent.complete(
        PromptReference(type="ref/prompt", name="design_a_view"), {"name": "toolName", "value": "get"}
    )
    assert completed.completion.values == ["get_issue"]
    with mcp_client(url, create_token(people.owner, endpoint, "Plain")) as caller:
        assert caller.list_prompts().prompts == []
        with pytest.raises(MCPError, match="no prompt"):
            caller.get_prompt("design_a_view")
