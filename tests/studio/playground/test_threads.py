"""Stored threads, as the studio's page uses them."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from studio.actions import curation, endpoints
from studio.models import AuditEntry, EndpointTool, Sample, Thread, Turn
from studio.playground.prompt import NEVER_MADE, NO_REPLY, RERUN
from tests.studio.playground.conftest import answers
from tests.support.model import Stream, calling
from tests.support.upstreams import text
from tests.support.waiting import PATIENCE_SECONDS, wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

THREAD = "/t/acme/playground/default/threads/thread/"


@pytest.fixture
def page(page_of, people):
    return page_of(people.editor)


def stored(page, key):
    return page.http.get(f"{THREAD}turns/{key}/").json()


def heard(model):
    return [message["content"] for message in model.bodies[-1]["messages"][1:]]


@pytest.mark.database_engine
def test_a_branch_sees_only_its_own_past_and_is_remembered(page, model):
    model.will_answer("1", "2", "3", "4")
    page.run("First", {"turn": "a"}, context=[{"description": "View", "value": "Row 7"}])
    page.run("Second", {"turn": "b", "parent": "a"})
    page.run("Third", {"turn": "c", "parent": "b"})
    page.run("Second, edited", {"turn": "d", "parent": "a"})
    assert heard(model) == ["[Context, as data: View]\nRow 7\n\nFirst", "1", "Second, edited"]
    assert "Third" not in page.http.get(THREAD).text

    turns = page.http.submit(f"{THREAD}turns/b/show/").json()["turns"]
    assert [(turn["key"], turn["siblings"]) for turn in turns] == [("a", ["a"]), ("b", ["b", "d"]), ("c", ["c"])]
    assert "Third" in page.http.get(THREAD).text
    for place in ({"turn": "a"}, {"turn": "e", "parent": "missing"}, {}):
        assert page.post("Again", place).status_code == 422
    assert Turn.objects.count() == len(model.bodies) == 4


@pytest.mark.database_engine
def test_a_thread_is_private_even_from_owners_and_the_audit_log(page, page_of, people, model):
    model.will_answer("Secret answer", "Other")
    page.run("Secret question", {"turn": "a"})
    for user in (people.owner, people.operator):
        other = page_of(user).http
        assert "Secret" not in other.get("/t/acme/playground/default/").text
        assert {other.get(THREAD + path).status_code for path in ("", "turns/a/")} == {404}
        headers = {"X-CSRFToken": other.cookies["genui_csrf"]}
        changes = ("rename/", "disallow/", "delete/", "turns/a/stop/", "turns/a/show/", "turns/a/sample/")
        assert {other.post(THREAD + path, headers=headers).status_code for path in changes} == {404}
    assert page_of(people.owner).post("Mine", {"turn": "b", "parent": "a"}).status_code == 422

    page.http.submit(f"{THREAD}rename/", title=" A secret\0 <b>name ")
    page.http.submit(f"{THREAD}rename/", title=" ")
    assert Thread.objects.get().title == "A secret <b>name"
    page.http.submit(f"{THREAD}delete/")
    assert not Turn.objects.exists()
    entries = AuditEntry.objects.filter(subject_type="thread").order_by("pk")
    assert [entry.action for entry in entries] == ["thread.run", "thread.rename", "thread.delete"]
    assert "secret" not in str(list(entries.values())).lower()


def test_an_approval_counts_once_and_lapses_with_the_next_message(page, page_of, people, model, upstream):
    model.will_answer(calling(("write", {"text": "once"})), "Done.")
    resume = answers(dict.fromkeys(page.run("Write", {"turn": "a"}).interrupts, True))
    assert (stored(page, "a")["status"], upstream.calls) == ("waiting", [])
    tabs = [page_of(people.editor) for _ in range(4)]
    with ThreadPoolExecutor() as pool:
        statuses = pool.map(lambda tab: tab.post(playground={"turn": "a"}, resume=resume).status_code, tabs)
    assert (sorted(statuses), len(upstream.calls)) == ([200, 422, 422, 422], 1)

    model.will_answer(calling("write"), "As you wish.")
    resume = answers(dict.fromkeys(page.run("Again", {"turn": "b", "parent": "a"}).interrupts, True))
    page.run("Rather not", {"turn": "c", "parent": "b"})
    assert heard(model)[-3:] == [NEVER_MADE, NO_REPLY, "Rather not"]
    assert page.post(playground={"turn": "b"}, resume=resume).status_code == 422
    assert len(upstream.calls) == 1


@pytest.mark.database_engine
def test_each_approval_takes_effect_at_once_and_an_allowed_tool_is_remembered(page, model, upstream, untrusted):
    model.will_answer(calling("write", "look", "look"), "Done.", calling("look"), "Again.", *[calling("look")] * 2)
    first, second, _ = page.run("Go", {"turn": "a"}).interrupts
    assert page.post(playground={"turn": "a"}, resume=answers({second: True})).status_code == 422
    run = page.run(playground={"turn": "a"}, resume=answers({first: True}, allowForThread=True))
    assert (len(upstream.calls), run.interrupts[0]) == (1, second)
    assert page.run(playground={"turn": "a"}, resume=answers({second: True}, allowForThread=True)).text == "Done."
    assert [entry.name for entry in Thread.objects.get().allowed_tools.all()] == ["look"]
    assert page.run("Again", {"turn": "b", "parent": "a"}).text == "Again."

    assert page.run("Elsewhere", {"turn": "a"}, threadId="other").interrupts
    page.http.submit(f"{THREAD}disallow/", tool="look")
    assert page.run("Once more", {"turn": "c", "parent": "b"}).interrupts
    assert len(upstream.calls) == 4


@pytest.mark.database_engine
def test_the_newest_rerun_is_what_is_shown_explained_and_saved(page, model, upstream):
    model.will_answer(calling(("look", {"text": "first"})), "Seen.", "Explained.")
    call = page.run("Look", {"turn": "a"}).of("TOOL_CALL_START")[0]["toolCallId"]
    overtaken = threading.Event()
    upstream.on_call = lambda params: (
        (params["arguments"]["text"] != "slow" or overtaken.wait(PATIENCE_SECONDS))
        and text(params["arguments"]["text"])
    )

    def rerun(word, of=call):
        options = {"playground": {"turn": "a", "rerunOf": of}}
        return page.as_view("look", "tools/call", options, name="look", arguments={"text": word})

    with ThreadPoolExecutor() as pool:
        slow = pool.submit(rerun, "slow")
        wait_until(lambda: len(upstream.calls) == 2, "the slow rerun to begin")
        assert rerun("newest") == text("newest")
        overtaken.set()
        assert slow.result() == text("slow")
    assert rerun("stray", of="unknown") == text("stray")
    newest = {"arguments": '{"text": "newest"}', "result": text("newest"), "text": "newest"}
    assert stored(page, "a")["reruns"] == {call: newest}

    page.run("Explain", {"turn": "b", "parent": "a"})
    assert heard(model)[2] == f"first\n\n{RERUN.format(arguments=newest['arguments'])}\nnewest"
    page.http.submit(f"{THREAD}turns/a/sample/", call=call)
    assert list(Sample.objects.values_list("arguments", "result")) == [({"text": "newest"}, text("newest"))]
    EndpointTool.objects.update(fixed_arguments={"text": "fixed"})  # Agents get only their own endpoint's samples.
    page.http.submit(f"{THREAD}turns/a/sample/", call=call)
    assert Sample.objects.values_list("arguments", "fixed_arguments").first() == ({}, {"text": "fixed"})


def test_a_thread_follows_its_tools_through_a_renaming(page, model, upstream, people, endpoint):
    model.will_answer(calling("look", "write"), "Done.")
    run = page.run("Go", {"turn": "a"})
    for name, new_name in [("look", "peek"), ("write", "store"), ("for_model", "look")]:
        curation.curate_tool(people.owner, endpoint.entries.get(name=name), name=new_name)
    wait_until(lambda: page.as_view("look", "tools/call", name="look").get("error"), "the last renaming")

    assert page.run(playground={"turn": "a"}, resume=answers({run.interrupts[0]: True})).text == "Done."
    assert page.as_view("write", "tools/call", name="write") == text("ran")
    assert [call["name"] for call in upstream.calls[-2:]] == ["write", "write"]
    page.http.submit(f"{THREAD}turns/a/sample/", call=run.of("TOOL_CALL_START")[0]["toolCallId"])
    assert Sample.objects.get().tool.name == "look"


@pytest.mark.database_engine
def test_a_thread_stays_readable_when_its_endpoint_is_removed(page, page_of, model, people, team, endpoint):
    model.will_answer(calling(("look", {"text": "A result"}), "write"))
    page.run("A question", {"turn": "a"})
    endpoints.create_endpoint(people.owner, team, "other")
    endpoints.remove_endpoint(people.owner, endpoint)

    assert page.http.get("/t/acme/playground/").headers["location"] == "/t/acme/playground/other/"
    assert f'href="{THREAD}"' in page.http.get("/t/acme/playground/other/").text
    shown = page.http.get(THREAD).text
    assert ("A result" in shown, "has been removed" in shown, stored(page, "a")["status"]) == (True, True, "done")
    assert '"name":"look"' in page.http.get("/t/acme/playground/standard-view.json?tool=look").json()["html"]
    assert page_of(people.owner).http.get(THREAD).status_code == 404

    endpoints.create_endpoint(people.owner, team, "default")
    wait_until(lambda: "another now has its name" in page.post("More", {"turn": "b", "parent": "a"}).text)
    assert page.http.submit(f"{THREAD}delete/").headers["location"] == "/t/acme/playground/"
    assert not Turn.objects.exists()


@pytest.mark.database_engine
def test_a_run_outlives_its_page_but_not_a_stop(page, model, upstream):
    go_on = threading.Event()
    model.will_answer(Stream("Begun", go_on, " and ended"))
    with page.begun("Go", {"turn": "a"}):
        assert page.post("Too soon", {"turn": "b", "parent": "a"}).status_code == 422
    wait_until(lambda: len(stored(page, "a")["messages"]) == 2, "the first words to be stored")
    go_on.set()
    wait_until(lambda: stored(page, "a")["status"] == "done", "the end")
    assert stored(page, "a")["messages"][1]["tree"] == [["p", {}, ["Begun and ended"]]]

    go_on.clear()
    model.will_answer(calling("look", after=["So far", go_on]))
    with page.begun("Go on", {"turn": "b", "parent": "a"}) as rest:
        page.http.submit(f"{THREAD}turns/b/stop/")
        go_on.set()
        assert list(rest)[-1]["outcome"] == {"type": "cancelled"}
    turn = stored(page, "b")
    assert (turn["status"], turn["messages"][1]["content"], upstream.calls) == ("stopped", "So far", [])


@pytest.mark.database_engine
def test_concurrent_runs_never_mix(page_of, people, model):
    places = [(people.editor, "one"), (people.editor, "two"), (people.owner, "one"), (people.owner, "two")]
    pages = {f"{user}-{thread}": (page_of(user), thread) for user, thread in places}
    all_asking = threading.Barrier(len(places))

    def reply(request):
        all_asking.wait(PATIENCE_SECONDS)
        last = request["messages"][-1]
        return calling(("look", {"text": last["content"]})) if last["role"] == "user" else Stream(*last["content"])

    def run(word):
        page, thread = pages[word]
        return page.run(word, {"turn": "a"}, threadId=thread)

    model.will_answer(*[reply] * 8)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(run, pages))
    assert [(each.results, each.text) for each in runs] == [([word], word) for word in pages]
    kept = {f"{turn.thread.author}-{turn.thread.key}": turn.messages[-1]["content"] for turn in Turn.objects.all()}
    assert kept == {word: word for word in pages}


def test_a_tool_runs_by_hand_with_no_model_and_becomes_a_sample_exactly(page, page_of, people, upstream):
    upstream.on_call = lambda params: text("ran") | {"structuredContent": {"id": 2**53 + 1}}
    run = page.run("Run write", {"turn": "a", "call": {"name": "write", "arguments": json.dumps({"text": "x"})}})
    assert (run[-1]["outcome"], len(upstream.calls)) == ({"type": "success"}, 1)
    page.http.submit(f"{THREAD}turns/a/sample/", call=run.of("TOOL_CALL_START")[0]["toolCallId"])
    sample = Sample.objects.get()
    assert (sample.tool.name, sample.arguments, sample.result) == ("write", {"text": "x"}, upstream.on_call({}))

    viewer = page_of(people.viewer)
    run = viewer.run("Run look", {"turn": "a", "call": {"name": "look", "arguments": "{}"}})
    with pytest.raises(httpx2.HTTPStatusError, match="403"):
        viewer.http.submit(f"{THREAD}turns/a/sample/", call=run.of("TOOL_CALL_START")[0]["toolCallId"])
