"""SQLite answers a database that has reached `max_page_count` exactly as it answers a full disk."""

import json
from queue import Empty

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from kombu import Connection

from studio.database.tables import Event, QueuedMessage
from studio.messaging import broker


@pytest.fixture
def fill_disk(db):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be given a size limit.")

    def fill():
        limit(1)  # This means its present size.
        with pytest.raises(OperationalError, match="disk is full"):  # noqa: PT012
            while True:
                Event.objects.create(group="filler", message="." * 5000)

    def limit(pages):
        connection.cursor().execute(f"PRAGMA max_page_count = {pages}")

    yield fill
    limit(2**30)


@pytest.mark.django_db(transaction=True)
def test_probes_and_forms_name_a_full_disk_and_pages_can_still_be_read(visit, tool, fill_disk, capsys):
    client = visit("editor")
    client.raise_request_exception = False
    fill_disk()
    ready = client.get("/readyz")
    assert (ready.status_code, ready.json()) == (503, {"ready": False, "database": "failing", "migrations": "ok"})
    with pytest.raises(CommandError, match=r"Not working: database\.$"):
        call_command("status")
    assert "is full" in capsys.readouterr().out
    with pytest.raises(CommandError, match="is full"):
        call_command("status", "--here", "worker")

    url, sample = f"{tool.get_absolute_url()}samples/", {"name": "Big", "arguments": "{}"}
    sample["result"] = json.dumps({"content": [{"type": "text", "text": "." * 50_000}]})
    page, for_script = (client.post(url, sample, headers=each) for each in ({}, {"HX-Request": "true"}))
    assert (page.status_code, "disk is full" in page.text, "Reloading this page" in page.text) == (507, True, True)
    assert "disk is full" in for_script.json()["error"]
    assert client.get(tool.get_absolute_url()).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_worker_waits_for_a_database_that_takes_no_writes(monkeypatch, caplog):
    def refuse_deletes(execute, sql, *rest):
        if sql.startswith("DELETE"):
            attempts.append(sql)
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    attempts, clock = [], [100.0]
    monkeypatch.setattr(broker, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    with Connection(transport=broker.Transport) as link:
        link.default_channel._put("jobs", {"job": 1})
        with connection.execute_wrapper(refuse_deletes):
            for seconds in (0, 0.1, 0.1, broker.RETRY_SECONDS):
                clock[0] += seconds
                with pytest.raises(Empty):  # Any other error would make Celery reconnect.
                    link.default_channel._get("jobs")
        assert (len(attempts), caplog.text.count("cannot take jobs")) == (2, 1)
        clock[0] += broker.RETRY_SECONDS
        assert link.default_channel._get("jobs") == {"job": 1}
    assert not QueuedMessage.objects.exists()
