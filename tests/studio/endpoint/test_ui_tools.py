import pytest
from mcp.shared.exceptions import MCPError

from studio.actions.endpoints import configure_endpoint, create_token
from studio.actions.teams import set_role
from studio.gateway.ui_tools import calls
from studio.models import Role
from tests.support import answers
from tests.support.clients import mcp_client
from tests.support.upstreams import tool as definition
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

UI_TOOLS = {
    *("_ui_refine", "_ui_regenerate", "_ui_list", "_ui_inspect", "_ui_refresh_tools"),
    *("_ui_catalog", "_ui_sample", "_ui_preview", "_ui_submit"),
}


@pytest.fixture
def token(editing_token):
    return editing_token


@pytest.fixture
def chat(tool, model, people, endpoint, url, token, _worker):
    configure_endpoint(people.owner, endpoint, policy="latest", offers_ui_tools=True)
    with mcp_client(url, token) as client:
        yield client


def use(client, name, **arguments):
    result = client.call_tool(name, arguments)
    assert result.is_error == (result.structured_content.get("status") == "failed")
    return result.structured_content


def test_they_are_off_by_default_and_only_for_callers_who_may_edit(tool, people, endpoint, connect, url):
    with connect() as editor, mcp_client(url, create_token(people.owner, endpoint, "Plain")) as caller:
        assert set(editor.tools()) == {"echo"}
        configure_endpoint(people.owner, endpoint, offers_ui_tools=True)
        wait_until(lambda: set(editor.tools()) == {"echo"} | UI_TOOLS, "the tools")
        assert set(caller.tools()) == {"echo"}
        with pytest.raises(MCPError, match="no tool _ui_list"):
            caller.call_tool("_ui_list", {})


def test_a_token_edits_only_while_its_maker_may(chat, people, team):
    set_role(people.operator, team, people.owner, Role.VIEWER)
    assert "editor role" in use(chat, "_ui_refine", toolName="echo", feedback="Name it")["message"]


def test_a_refinement_is_live_when_the_answer_says_so(chat, model):
    model.will_answer(answers.retitle("From the chat"))
    assert use(chat, "_ui_refine", toolName="echo", feedback="Name it")["status"] == "live"
    assert "From the chat" in chat.view("echo")
    assert use(chat, "_ui_list")["tools"] == [
        {"toolName": "echo", "view": "model", "liveVersion": 1, "latestVersion": 1, "isGenerating": False}
    ]
    inspected = use(chat, "_ui_inspect", toolName="echo")
    assert (inspected["refinements"], inspected["spec"]["title"]) == (["Name it"], "From the chat")


def test_under_the_approved_policy_it_awaits_review_at_a_link(chat, model, people, endpoint, tool):
    configure_endpoint(people.owner, endpoint, policy="approved")
    use(chat, "_ui_list")
    model.will_answer(answers.retitle("Unreviewed"))
    answer = use(chat, "_ui_refine", toolName="echo", feedback="Name it")
    assert answer["status"] == "awaiting_review"
    assert answer["url"].endswith(tool.versions.get().get_absolute_url())
    assert "Unreviewed" not in chat.view("echo")


def test_a_follow_up_builds_on_code_that_waits_for_approval(chat, model, tool):
    model.will_answer(answers.custom_code("<p>Board</p>"), answers.retitle("Named"))
    for feedback in ("Make a board", "Name it"):
        assert use(chat, "_ui_refine", toolName="echo", feedback=feedback)["status"] == "awaiting_review"
    assert tool.versions.first().parent.instruction == "Make a board"


def test_a_slow_model_is_reported_as_running_and_goes_on(chat, model, monkeypatch):
    monkeypatch.setattr(calls, "TIMEOUT_SECONDS", 0.1)
    assert use(chat, "_ui_refine", toolName="echo", feedback="Name it")["status"] == "running"
    model.will_answer(answers.retitle("Late"))
    wait_until(lambda: use(chat, "_ui_inspect", toolName="echo")["lastRequest"]["status"] == "live", "the version")


def test_regenerating_bypasses_the_cache_and_can_drop_the_refinements(chat, model, tool, sample):
    sample(tool, {"total": 3})
    model.will_answer(*map(answers.retitle, ("First", "Second", "Anew")))
    use(chat, "_ui_refine", toolName="echo", feedback="Name it")
    assert use(chat, "_ui_regenerate", toolName="echo")["version"] == 2
    assert use(chat, "_ui_inspect", toolName="echo")["refinements"] == ["Name it"]
    assert use(chat, "_ui_regenerate", toolName="echo", clearRefinements=True)["status"] == "live"
    inspected = use(chat, "_ui_inspect", toolName="echo")
    assert (inspected["refinements"], inspected["spec"]["title"]) == ([], "Anew")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"toolName": "echo", "feedback": "Name it"}, "refused the API key"),
        ({"toolName": "ecko", "feedback": "Name it"}, "Did you mean echo?"),
        ({"toolName": "echo", "feedback": " "}, "feedback"),
        ({"feedback": "Name it"}, "toolName"),
    ],
)
def test_a_failure_is_an_error_with_its_cause(chat, model, arguments, cause):
    model.will_answer((401, {}))
    answer = use(chat, "_ui_refine", **arguments)
    assert answer["status"] == "failed"
    assert cause in answer["message"]


def test_refreshing_says_what_changed(chat, upstream, people, server, endpoint):
    upstream.tools = [definition("added")]
    assert use(chat, "_ui_refresh_tools") == {"status": "done", "added": ["added"], "changed": [], "removed": ["echo"]}
    configure_endpoint(people.owner, endpoint, holds_changes=True)
    upstream.tools = [definition("added"), definition("held", annotations={"readOnlyHint": True})]
    answer = use(chat, "_ui_refresh_tools")
    assert answer.pop("awaitingReview")[0].endswith(server.changes_url)
    assert answer == {"status": "done", "added": [], "changed": [], "removed": []}
    assert set(chat.tools()) == {"added"} | UI_TOOLS
