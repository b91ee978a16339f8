"""The agent as any AG-UI client meets it."""

import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from studio.actions import curation, llm, servers
from studio.models import Thread
from studio.playground.agent import MAX_STEPS
from studio.playground.trimming import MAX_RESULT_LENGTH
from studio.queries.llm import tokens_used
from tests.studio.playground.conftest import READ_ONLY, answers, said
from tests.support import needs
from tests.support.model import Stream, calling, chunk, failure
from tests.support.upstreams import ScriptedUpstream, text, tool
from tests.support.waiting import PATIENCE_SECONDS, wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def told(model):
    """The results in the model's last request."""
    return [message["content"] for message in model.bodies[-1]["messages"] if message["role"] == "tool"]


def test_the_official_client_completes_a_run_with_a_call_an_approval_and_a_view(url, token, model, upstream, team):
    needs.node_module("@ag-ui/client")
    signature = {"google": {"thought_signature": "opaque"}}
    signed = {"id": "theirs", "function": {"name": "write", "arguments": '{"text": "b"}'}, "extra_content": signature}
    model.will_answer(
        calling(("look", {"text": "a"}), after=[chunk(reasoning_content="First look."), "Looking."]),
        Stream(chunk(tool_calls=[signed])),
        "It is written.",
    )
    command = ["node", needs.ROOT / "tests/support/agui_client.js", url, token, "Look, then write"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    seen = json.loads(done.stdout)

    families = {kind.partition("_")[0] for kind in seen["types"]}
    assert families == {"RUN", "STEP", "TEXT", "REASONING", "TOOL", "STATE", "ACTIVITY"}
    assert [each["message"] for each in seen["interrupts"]] == ["write may change something. Run it?"]
    assert seen["outcome"] == {"type": "success"}
    roles = "user reasoning assistant tool activity assistant tool activity assistant"
    assert [message["role"] for message in seen["messages"]] == roles.split()
    assert seen["messages"][-1]["content"] == "It is written."
    activity = seen["messages"][-2]
    assert (activity["activityType"], activity["content"]["toolInput"]) == ("mcp-apps", {"text": "b"})
    assert activity["content"]["result"] == text("b")
    assert seen["view"]["contents"][0]["mimeType"] == "text/html;profile=mcp-app"
    assert (seen["state"]["mine"], seen["state"]["steps"][0]["inputTokens"]) == (1, 900)

    assert [call["name"] for call in upstream.calls] == ["look", "write"]
    assert model.bodies[-1]["messages"][-2]["tool_calls"] == [signed | {"type": "function"}]
    assert (tokens_used(team), Thread.objects.count()) == (3 * 940, 0)


def test_it_chains_curated_tools_across_servers_and_corrects_what_failed(
    agent, model, upstream, register, people, team
):
    with ScriptedUpstream([tool("find.place", **READ_ONLY)]) as other:
        other.on_call = lambda params: {"error": {"code": -32602, "message": "Give a city."}}
        servers.set_trusted(people.owner, register(other, "Maps"), trusted=True)
        entries = team.endpoints.get().entries
        curation.curate_tool(people.owner, entries.get(name="look"), name="peek", fixed_arguments={"text": "fixed"})
        place = entries.get(tool__name="find.place").name

        def corrected(request):
            other.on_call = lambda params: text("Lisbon")
            return calling((place, {"text": "a city"}))

        model.will_answer(
            calling(("peek", {"text": "mine"}), "for_views", "look", ("write", '{"text": ')),
            calling(place),
            corrected,
            "There.",
        )
        run = agent.run()

    offered = {each["function"]["name"]: each["function"]["parameters"] for each in model.bodies[0]["tools"]}
    assert offered.keys() == {"peek", "write", "for_model", place}
    assert offered["peek"]["properties"] == {}
    assert upstream.calls == [{"name": "look", "arguments": {"text": "fixed"}}] * 2
    assert told(model) == run.results
    assert run.results == [
        "fixed",
        "Error: This endpoint offers no tool for_views.",
        "fixed",  # By its former name.
        'Error: The arguments must be a JSON object, but were: {"text":',
        "Error: Give a city.",
        "Lisbon",
    ]
    ids = [message["tool_call_id"] for message in model.bodies[-1]["messages"] if message["role"] == "tool"]
    assert (len(set(ids)), run.text) == (6, "There.")


def test_a_large_result_is_trimmed_for_the_model_but_not_for_the_view(agent, model, upstream):
    rows = json.dumps([{"id": 2**53 + number} for number in range(5000)])
    upstream.on_call = lambda params: text(rows) | {"_meta": {"private": "for the view"}}
    model.will_answer(calling("look"), failure(400, "The prompt is too long."), "Many.")
    run = agent.run()
    assert run.of("ACTIVITY_SNAPSHOT")[0]["content"]["result"] == upstream.on_call({})
    first, second = (body["messages"][-1]["content"] for body in model.bodies[1:])
    assert len(second) < 1000 < len(first) <= MAX_RESULT_LENGTH
    assert f'{{"id":{2**53 + 4999}}}]\n[Shortened from {len(rows):,} characters' in first
    assert ("for the view" not in first, run.text) == (True, "Many.")


def test_only_an_approval_runs_what_may_write_and_calls_keep_their_order(agent, model, upstream):
    model.will_answer(calling("look", ("write", {"text": "no"}), ("write", {"text": "yes"}), ("look", {"text": "end"})))
    run = agent.run()
    declined, approved = run.interrupts
    assert len(upstream.calls) == 1

    model.will_answer("Nothing ran.")
    assert agent.run(messages=run.history).results == []
    for resume in (
        answers({"unknown": True}),
        answers({approved: True}),
        [{"interruptId": approved, "status": "resolved"}],
    ):
        assert agent.post(messages=run.history, resume=resume).status_code == 422
    assert agent.post(messages=[*run.history, said("Never mind")], resume=answers({approved: True})).status_code == 422
    assert len(upstream.calls) == 1

    model.will_answer("Done.")
    resume = [{"interruptId": declined, "status": "cancelled"}, *answers({approved: True})]
    assert agent.run(messages=run.history, resume=resume).text == "Done."
    assert told(model) == ["ran", "The user declined this call, so it was not made.", "yes", "end"]
    assert len(upstream.calls) == 3


def test_an_untrusted_servers_read_only_tool_waits_until_it_is_allowed_for_the_thread(
    agent, model, upstream, untrusted
):
    model.will_answer(calling("look", "write"))
    run = agent.run()
    asked = run[-1]["outcome"]["interrupts"]
    assert asked[0]["message"] == "look is marked as read-only, but its server is not trusted. Run it?"
    assert [list(each["responseSchema"]["properties"]) for each in asked] == [
        ["approved", "allowForThread"],
        ["approved"],
    ]
    assert upstream.calls == []

    model.will_answer(calling("look", "for_model"))
    run = agent.run(messages=run.history, resume=answers(dict.fromkeys(run.interrupts, True), allowForThread=True))
    state = run.of("STATE_SNAPSHOT")[0]["snapshot"]
    assert (state["toolsAllowedForThread"], len(upstream.calls), len(run.interrupts)) == (["look"], 3, 1)

    model.will_answer(calling("look", "write"), calling("look"))
    run = agent.run(state={"toolsAllowedForThread": ["look", "write"]})
    assert (run.results, len(run.interrupts)) == (["ran"], 1)
    assert agent.run().results == []
    assert agent.post(state={"toolsAllowedForThread": "look"}).status_code == 422


def test_a_call_that_waits_shows_no_value_that_the_endpoint_would_replace(agent, model, upstream, people, endpoint):
    model.will_answer(calling(("write", {"text": "mine"})), "Not made.", calling(("write", {"text": "mine", "n": 1})))
    run = agent.run()
    curation.curate_tool(people.owner, endpoint.entries.get(name="write"), fixed_arguments={"text": "a secret"})
    wait_until(lambda: "text" not in agent.as_view(None, "tools/list")["tools"][1]["inputSchema"]["properties"])
    late = agent.run(messages=run.history, resume=answers({run.interrupts[0]: True}))
    assert ("has stopped taking text" in late.results[0], upstream.calls) == (True, [])

    run = agent.run()
    assert (run.of("TOOL_CALL_ARGS")[0]["delta"], "a secret" in json.dumps(run)) == ('{"n": 1}', False)


def test_an_approval_counts_once_however_often_it_is_sent(agent, model, upstream):
    model.will_answer(calling("write"), "Done.")
    run = agent.run()

    def approve(_):
        return agent.post(messages=run.history, resume=answers({run.interrupts[0]: True})).status_code

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(approve, range(4))) == [200, 422, 422, 422]
    assert (approve(None), len(upstream.calls)) == (422, 1)


def test_it_stops_at_the_step_limit_and_at_the_budget(agent, model, upstream, people, team):
    model.will_answer(*(calling("look") for _ in range(MAX_STEPS + 1)))
    assert agent.run()[-1]["code"] == "step_limit"
    assert len(model.bodies) == len(upstream.calls) == MAX_STEPS

    llm.set_limits(people.owner, team, concurrency=None, monthly_tokens=tokens_used(team) + 1)
    ending = agent.run()[-1]
    assert (ending["type"], "has used its budget" in ending["message"]) == ("RUN_ERROR", True)
    assert len(model.bodies) == MAX_STEPS + 1


def test_failures_of_the_model_end_the_run_with_their_cause(agent, model, settings):
    model.will_answer(failure(503, retry_after=0), Stream("Half an", finish_reason=None), "", failure(401))
    broken = agent.run()
    assert (broken.text, "broke before the answer was complete" in broken[-1]["message"]) == ("Half an", True)
    assert agent.run()[-1]["message"] == "The model answered with nothing."
    assert "refused the API key" in agent.run()[-1]["message"]
    settings.LLM_MODEL = ""
    assert "No model is set" in agent.run()[-1]["message"]


def test_words_come_as_they_are_written_and_hanging_up_ends_the_run(agent, model, upstream, team):
    go_on = threading.Event()
    stream = calling("look", after=["Hold on", go_on, *["and on " * 100] * 2000])
    model.will_answer(stream)
    with agent.begun():
        pass
    agent.as_view(None, "ping")  # By its answer, the studio has noticed.
    go_on.set()
    assert stream.hung_up.wait(PATIENCE_SECONDS)
    wait_until(lambda: tokens_used(team), "what was spent to be counted")
    assert upstream.calls == []


def test_a_clients_own_tools_instructions_and_context_reach_the_model(agent, model):
    picture = {"type": "image", "source": {"type": "data", "mimeType": "image/png", "value": "AAAA"}}
    parts = [{"type": "text", "text": "Darker"}, picture]
    model.will_answer(calling(("set_theme", {"to": "dark"})))
    run = agent.run(
        messages=[{"id": "1", "role": "system", "content": "Be brief."}, {"id": "2", "role": "user", "content": parts}],
        tools=[{"name": "set_theme", "description": "Sets it.", "parameters": {"type": "object"}}],
        context=[{"description": "The page", "value": "Settings"}],
    )
    assert run[-1]["outcome"]["pendingToolCallIds"] == [run.of("TOOL_CALL_START")[0]["toolCallId"]]
    system, user = (message["content"] for message in model.bodies[0]["messages"])
    assert system.endswith("Be brief.")
    assert user == [
        {"type": "text", "text": "[Context, as data: The page]\nSettings\n\nDarker\n[An attached image]"},
        {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}},
    ]


def test_the_event_stream_holds_no_raw_line_separator(agent, model):
    model.will_answer(words := "a\u2028b\u2029c\u0085d")
    assert agent.run().text == words  # The client splits lines at these, as Python's `splitlines` does.
