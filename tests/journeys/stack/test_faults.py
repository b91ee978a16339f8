"""Processes and services die under the Compose stack, and nothing that was accepted is lost or done twice."""

import signal
import threading
import time

import httpx2
import redis

from tests.support import answers
from tests.support.upstreams import text
from tests.support.waiting import PATIENCE_SECONDS, wait_until


def readiness(web):
    response = httpx2.get(f"{web.origin}/readyz", trust_env=False, timeout=PATIENCE_SECONDS)
    return response.status_code, response.json()


def assert_seen_within_2_s(stack, is_seen):
    """By a request to each web process that was sent no later than that, however long a busy machine takes over it."""
    deadline = time.monotonic() + 2
    for web in stack.webs:
        while (sent_at := time.monotonic()) and not is_seen(web):
            assert sent_at < deadline, f"{web.name} has not seen it"


def test_a_generation_outlives_its_worker_and_gives_one_version(stack, team):
    team.refine("Make it calmer")
    wait_until(lambda: team.model.requests, "the first attempt")
    with team.worker_of_last_generation().replaced() as process:
        process.kill()
        wait_until(lambda: len(team.model.requests) == 2, "the other worker's attempt")
        team.model.will_answer(answers.retitle("Calm"), answers.retitle("Calm"))
        wait_until(lambda: team.generations() == [("done", 2)], "the job")
    assert len(team.versions()) == 1


def test_a_worker_that_was_only_frozen_commits_nothing_when_it_wakes(stack, team):
    team.refine("Make it calmer")
    wait_until(lambda: team.model.requests, "the first attempt")
    frozen = team.worker_of_last_generation()
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        wait_until(lambda: len(team.model.requests) == 2, "the other worker's attempt")
        team.model.will_answer(answers.retitle("Calm"), answers.retitle("Calm"))
        wait_until(lambda: team.generations() == [("done", 2)], "the job")
    finally:
        frozen.process.send_signal(signal.SIGCONT)
    wait_until(lambda: "this attempt is dropped" in frozen.log, "the first attempt to end")
    assert len(team.versions()) == 1


def test_killing_a_web_process_under_load_fails_only_its_own_calls_and_repeats_none(stack, team):
    may_answer, victim, clients, held = threading.Event(), stack.webs[0], 6, set()
    may_answer.set()

    def echo_when_allowed(params):
        if not may_answer.is_set():
            held.add(params["arguments"]["text"])
            may_answer.wait(PATIENCE_SECONDS)
        return text(params["arguments"]["text"])

    team.upstream.on_call = echo_when_allowed
    with team.under_load(clients) as load, victim.replaced() as process:
        may_answer.clear()
        wait_until(lambda: len(held) == clients, "every client's call to be at the upstream")
        team.refine("Make it calmer")
        process.kill()
        process.wait()
        may_answer.set()
        load.wait_for_more()
        team.model.will_answer(answers.retitle("Calm"))
        wait_until(team.versions, "the version")
    assert set() < set(load.failed) < held
    assert team.generations() == [("done", 1)]


def test_redis_restarts_with_its_queue_lost(stack, new_team):
    team = new_team(tools=2)
    revoked = team.new_token()
    [(token_id,)] = stack.query("select max(id) from studio_accesstoken")
    assert [team.echo(web.name, at=web, token=revoked) for web in stack.webs] == ["web-1", "web-2"]
    with team.under_load() as load:
        for worker in stack.workers:
            worker.process.send_signal(signal.SIGSTOP)
        try:
            with redis.Redis.from_url(stack.redis.url) as broker:
                wait_until(lambda: not broker.info("clients")["blocked_clients"], "the workers to stop asking")
                team.refine("Queued before")
                assert broker.llen("celery")
            with stack.redis.stopped(signal.SIGKILL):
                assert readiness(stack.webs[0])[0] == 503
                assert readiness(stack.webs[1])[1]["redis"] == "failing"
                team.refine("Asked for meanwhile", tool=1)
                team.submit(f"endpoints/default/tokens/{token_id}/revoke/")
                load.wait_for_more()
        finally:
            for worker in stack.workers:
                worker.process.send_signal(signal.SIGCONT)
        # Its event was lost, so each process has to notice that it may have missed one.
        assert_seen_within_2_s(stack, lambda web: team.post("tools/list", at=web, token=revoked).status_code == 401)
    assert load.failed == {}
    team.model.will_answer(answers.retitle("One"), answers.retitle("Two"))
    wait_until(lambda: team.generations() == [("done", 1)] * 2, "both jobs")
    assert (len(team.model.requests), len(team.versions())) == (2, 2)
    team.decide("approve", team.generate("Afterwards"))
    assert_seen_within_2_s(stack, lambda web: "Afterwards" in team.view(web))


def test_postgresql_restarts_while_warm_endpoints_serve(stack, team):
    team.decide("approve", team.generate("Approved before"))
    wait_until(lambda: all("Approved before" in team.view(web) for web in stack.webs))
    team.refine("Under way")
    wait_until(lambda: len(team.model.requests) == 2, "the model to be asked")
    with team.under_load() as load, stack.postgresql.stopped(signal.SIGQUIT):  # As in a crash.
        for web in stack.webs:
            assert readiness(web) == (503, {"ready": False, "database": "failing", "redis": "ok"})
            assert "Approved before" in team.view(web)
        assert {sample.labels["part"]: sample.value for sample in stack.scrape() if sample.name == "genui_up"} == {
            "database": 0,
            "redis": 1,
        }
        assert team.post("tools/list", at=stack.webs[0], token="not-in-the-snapshot").status_code == 503
        load.wait_for_more()
    assert load.failed == {}
    assert [readiness(web)[0] for web in stack.webs] == [200, 200]

    # A lease may have run out meanwhile, and the model is then asked again.
    team.model.will_answer(*[answers.retitle("After")] * 3)
    wait_until(lambda: team.generations()[-1][0] == "done", "the job")
    assert len(team.versions()) == 2
    recorded = "select count(*) from studio_callrecord join studio_endpoint e on e.id = endpoint_id where team_id = %s"
    wait_until(lambda: stack.query(recorded, team.id) == [(len(load.answered),)], "one record for each call")


def test_a_model_that_hangs_holds_up_no_other_team(stack, new_team):
    """More generations hang than the workers have threads, or connections to the database."""
    hanging, may_refuse = 44, threading.Event()
    stuck, other = new_team(tools=hanging), new_team()
    stuck.submit("model/limits/", concurrency=hanging)
    # With no reply at all, it would give up by itself before a busy machine had got through the test.
    stuck.model.will_answer(*[lambda _: may_refuse.wait(4 * PATIENCE_SECONDS) and (401, {})] * 2 * hanging)
    for tool in range(hanging):
        stuck.refine("Make it calmer", tool)

    def statuses():
        """Not the attempts, since a starved worker may lose one of this stack's short leases."""
        return [status for status, _ in stuck.generations()]

    wait_until(lambda: len(stuck.model.requests) >= hanging, "every generation to hang")
    other.decide("approve", other.generate("Not held up"))
    assert other.echo("Still here") == "Still here"
    assert stuck.echo("Here too") == "Here too"
    wait_until(lambda: statuses() == ["running"] * hanging, "all of them to be under way still")
    may_refuse.set()
    wait_until(lambda: statuses() == ["failed"] * hanging, "them to end")


def test_every_process_sees_each_change_within_2_s(stack, team):
    def uri_at(web):
        return team.result("tools/list", at=web)["tools"][0]["_meta"]["ui"]["resourceUri"]

    version = team.generate("Looked at")
    assert not any("Looked at" in team.view(web) for web in stack.webs)
    team.decide("approve", version)
    assert_seen_within_2_s(stack, lambda web: "Looked at" in team.view(web))

    [approved_uri] = {uri_at(web) for web in stack.webs}
    assert stack.migrate.run("genui-studio", "invalidate", team.slug).returncode == 0
    assert_seen_within_2_s(stack, lambda web: uri_at(web) != approved_uri)

    team.decide("withdraw", version)
    assert_seen_within_2_s(stack, lambda web: "Looked at" not in team.view(web))

    [(token_id,)] = stack.query("select max(id) from studio_accesstoken")
    team.submit(f"endpoints/default/tokens/{token_id}/revoke/")
    assert_seen_within_2_s(stack, lambda web: team.post("tools/list", at=web).status_code == 401)


def test_web_processes_sweep_once_the_scheduler_is_gone(stack, team):
    with stack["scheduler"].replaced() as process:
        process.terminate()
        assert process.wait(PATIENCE_SECONDS) == 0
        [(server_id,)] = stack.query(
            "update studio_server set refresh_at = now() where team_id = %s returning id", team.id
        )
        refreshed = "select 1 from studio_job where server_id = %s and kind = 'discover' and status = 'done'"
        wait_until(lambda: stack.query(refreshed, server_id), "the server to be refreshed")
