"""The Compose file and its proxy, and what an operator sees of them."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.support import answers
from tests.support.clients import mcp_client
from tests.support.product import Product
from tests.support.stack import compose_config
from tests.support.tenant import UPSTREAM_TOKEN
from tests.support.upstreams import text
from tests.support.waiting import PATIENCE_SECONDS, wait_until

HANDSHAKE = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "Test", "version": "1"}}


def get(url, **headers):
    return httpx2.get(url, headers=headers, trust_env=False, timeout=PATIENCE_SECONDS)


@pytest.mark.parametrize("missing", ["GENUI_SECRET_KEY", "POSTGRES_PASSWORD"])
def test_the_compose_file_has_no_default_secret(tmp_path, missing):
    variables = {"GENUI_SECRET_KEY": "k", "POSTGRES_PASSWORD": "p"}
    del variables[missing]
    config = compose_config(tmp_path, **variables)
    assert config.returncode
    assert missing in config.stderr


def test_every_health_check_passes(stack):
    with ThreadPoolExecutor() as threads:
        checked = [stack.proxy, stack.webs[0], stack.workers[0], stack["scheduler"]]
        assert list(threads.map(lambda container: container.is_healthy(), checked)) == [True] * 4
    assert get(f"{stack.origin}/readyz").json() == dict.fromkeys(
        ["database", "migrations", "workers", "redis"], "ok"
    ) | {"ready": True}


def test_a_session_stays_on_its_process(stack, team):
    openings = [team.post("initialize", HANDSHAKE) for _ in range(6)]
    for opening in openings:
        session = {"mcp-session-id": opening.headers["mcp-session-id"], "mcp-protocol-version": "2025-11-25"}
        assert {team.post("ping", **session).status_code for _ in range(4)} == {200}
        assert sorted(team.post("ping", at=web, **session).status_code for web in stack.webs) == [200, 404]
    for web in stack.webs:
        wait_until(lambda web=web: any(web.logged(request_id=each.headers["x-request-id"]) for each in openings))


def test_an_official_client_of_the_handshake_era_hears_of_a_change_through_the_proxy(team):
    heard = []

    async def hear(message):
        heard.append(getattr(message, "method", None))

    version = team.generate("News")
    with mcp_client(team.url, team.token, "2025-11-25", message_handler=hear) as client:
        assert client.text_of("echo", text="Hello") == "Hello"
        team.decide("approve", version)
        wait_until(lambda: "notifications/tools/list_changed" in heard)
        assert "News" in client.view("echo")


def test_metrics_are_protected_and_the_same_from_either_process(stack, team):
    def calls(origin):
        ours = (s for s in stack.scrape(origin) if s.labels.get("endpoint") == f"{team.slug}/default")
        return {
            (sample.labels["process"].rpartition(":")[2], sample.labels["outcome"]): sample.value for sample in ours
        }

    assert get(f"{stack.origin}/metrics").status_code == 401
    assert get(f"{stack.origin}/metrics", authorization=f"Bearer {team.token}").status_code == 401
    first, second = stack.webs
    for web in (first, first, second):
        team.echo("Counted", at=web)
    expected = {(str(first.process.pid), "ok"): 2, (str(second.process.pid), "ok"): 1}
    assert expected.items() & calls(first.origin).items()
    assert calls(second.origin) == calls(first.origin) == expected

    team.refine("Make it calmer")
    wait_until(lambda: team.model.requests)
    samples = stack.scrape()
    assert [s.value for s in samples if (s.name, *s.labels.values()) == ("genui_jobs", "generate", "running")] == [1]
    assert {s.labels["role"] for s in samples if s.name == "genui_processes" and s.value} == {
        "web",
        "worker",
        "scheduler",
    }
    team.model.will_answer(answers.retitle("Calm"))
    wait_until(team.versions)


def test_logs_are_json_that_leads_from_a_request_to_its_job_and_holds_no_secret(stack, team):
    team.model.will_answer(answers.retitle("Calm"))
    team.operator.headers["x-request-id"] = request_id = f"from-{team.slug}"
    try:
        team.refine("Make it calmer")
    finally:
        del team.operator.headers["x-request-id"]
    team.echo("An argument of a call", **{"x-request-id": 'no "usable" id'})
    assert get(f"{stack.origin}/accounts/login/?code=a-code-from-a-provider").headers["x-request-id"]

    def in_logs(containers, **facts):
        return wait_until(lambda: [line for each in containers for line in each.logged(**facts)], str(facts))

    [request] = in_logs(stack.webs, message="request", request_id=request_id)
    assert (request["method"], request["path"], request["status"]) == (
        "POST",
        team.pages + team.tools[0] + "refine/",
        302,
    )
    [accepted] = in_logs(stack.webs, message="job accepted", request_id=request_id)
    assert in_logs(stack.workers, message="job ended", job_id=accepted["job_id"])[0]["status"] == "done"
    assert in_logs(stack.webs, path="/setup/[redacted]/")

    setup_token = stack.migrate.output.strip().split("/")[-2]
    secrets = [*stack.secrets.values(), team.token, UPSTREAM_TOKEN, setup_token, "a-code-from", "An argument", "usable"]
    for container in stack.containers.values():
        assert [secret for secret in secrets if secret in container.log] == []
        assert container is stack.proxy or all("time" in line for line in container.logged())


def test_a_web_process_drains_on_sigterm_and_no_call_fails(stack, team):
    leaving, may_answer = stack.webs[0], threading.Event()

    def echo(params):
        if params["arguments"]["text"] == "Slow":
            may_answer.wait(PATIENCE_SECONDS)
        return text(params["arguments"]["text"])

    team.upstream.on_call = echo
    session = {"mcp-session-id": team.post("initialize", HANDSHAKE, at=leaving).headers["mcp-session-id"]}
    with (
        ThreadPoolExecutor() as threads,
        team.under_load() as load,
        team.http.stream(
            "GET", leaving.origin + team.path, headers=session | {"authorization": f"Bearer {team.token}"}
        ),
        leaving.replaced() as process,
    ):
        slow = threads.submit(team.echo, "Slow", at=leaving)
        wait_until(lambda: any(call["arguments"]["text"] == "Slow" for call in team.upstream.calls))
        process.terminate()
        wait_until(lambda: get(f"{leaving.origin}/readyz").status_code == 503, "it to say that it is leaving")
        wait_until(lambda: team.post("tools/list", at=leaving).status_code == 503, "it to refuse new requests")
        load.wait_for_more()
        may_answer.set()
        assert slow.result() == "Slow"
        assert process.wait(PATIENCE_SECONDS) == 0
        assert "cut off" not in leaving.log  # The open stream did not hold it.
    assert load.failed == {}
    recorded = "select count(*) from studio_callrecord join studio_endpoint e on e.id = endpoint_id where team_id = %s"
    wait_until(lambda: stack.query(recorded, team.id) == [(len(load.answered) + 1,)], "one record for each call")


def test_a_worker_finishes_its_generation_on_sigterm(stack, team):
    team.refine("Make it calmer")
    wait_until(lambda: team.model.requests)
    with (worker := team.worker_of_last_generation()).replaced() as process:
        process.terminate()
        is_listed = "select 1 from studio_process where name like %s"
        wait_until(lambda: not stack.query(is_listed, f"%:{worker.process.pid}"), "it to take no more")
        team.model.will_answer(answers.retitle("Calm"))
        assert process.wait(PATIENCE_SECONDS) == 0
    assert team.generations() == [("done", 1)]


def test_a_backup_of_the_running_stack_serves_from_sqlite(stack, team, tmp_path):
    team.decide("approve", team.generate("Backed up"))
    with team.under_load() as load:
        backup = stack.migrate.run("genui-studio", "backup", "-")
    assert (backup.returncode, load.failed) == (0, {})
    (tmp_path / "backup").write_text(backup.stdout)
    settings = {"SECRET_KEY": stack.secrets["GENUI_SECRET_KEY"]}
    with (
        (tmp_path / "backup").open() as piped,
        Product(tmp_path, "restore", "-", settings=settings, stdin=piped) as restore,
    ):
        assert restore.wait() == 0
    with Product(tmp_path, "serve", "--port", "0", "--workers", "0", settings=settings) as product:
        assert "Backed up" in team.view(product)
        assert team.echo("With the stored credentials", at=product) == "With the stored credentials"
