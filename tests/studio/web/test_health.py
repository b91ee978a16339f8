from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from studio.database.tables import Process
from studio.observability.processes import Heartbeat

TOKEN = "a-token-for-metrics"


@pytest.mark.database_engine
def test_a_missing_worker_is_told_and_leaves_it_ready(db, client, capsys):
    Heartbeat(Process.Role.WORKER).beat()
    assert client.get("/readyz").json() == {"ready": True, "database": "ok", "migrations": "ok", "workers": "ok"}
    call_command("status", "--here", "worker")
    Process.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    response = client.get("/readyz")
    assert (response.status_code, response.json()["workers"]) == (200, "failing")
    with pytest.raises(CommandError, match="No worker process is running"):
        call_command("status", "--here", "worker")
    with pytest.raises(CommandError, match="Not working: workers"):
        call_command("status")
    assert "designs, generations and checks wait" in capsys.readouterr().out


@pytest.mark.database_engine
def test_it_is_unready_until_the_database_is_migrated(db, client):
    MigrationRecorder(connection).migration_qs.filter(app="studio").order_by("name").last().delete()
    response = client.get("/readyz")
    assert (response.status_code, response.json()) == (503, {"ready": False, "database": "ok", "migrations": "failing"})
    assert client.get("/healthz").status_code == 200


def test_metrics_are_off_until_they_have_a_token_which_no_sign_in_replaces(client, people, settings, server):
    client.force_login(people.operator)
    assert client.get("/metrics", headers={"authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    server.jobs.create(team=server.team, kind="design")
    for wrong in ("", "Bearer", "Bearer wrong", "Bearer é", f"Basic {TOKEN}"):
        assert client.get("/metrics", headers={"authorization": wrong}).status_code == 401
    text = client.get("/metrics", headers={"authorization": f"Bearer {TOKEN}"}).text
    families = {family.name: family.samples for family in text_string_to_metric_families(text)}
    assert [s.labels for s in families["genui_jobs"] if s.value] == [{"kind": "design", "status": "queued"}]
    assert families["process_resident_memory_bytes"][0].labels == {"process": Process.objects.get().name}


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_a_load_balancer_may_ask_by_address_but_gets_no_page_so(db, client, path):
    assert client.get(path, headers={"host": "10.1.2.3:8000"}).status_code == 200
    assert client.get("/accounts/login/", headers={"host": "10.1.2.3:8000"}).status_code == 400
