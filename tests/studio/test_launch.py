"""The supervisor, and the worker that runs only while there are jobs."""

import os
import signal
import subprocess
import sys
import threading

import psutil
import pytest
from celery.exceptions import WorkerShutdown

from studio.database.tables import Process
from studio.jobs import tasks
from studio.jobs.idle_timer import IdleTimer
from studio.launch.supervisor import Child
from studio.models import Job
from studio.observability import processes
from tests.support.waiting import wait_until

LIST_SUPERVISOR_MODULES = """
import sys, studio.__main__, studio.config.settings, studio.management.commands.serve, studio.management.commands.wrap
print(*sys.modules)
"""


def test_a_supervisor_imports_nothing_heavy(tmp_path):
    environment = os.environ | {"GENUI_DATA_DIR": str(tmp_path)}
    loaded = subprocess.check_output([sys.executable, "-c", LIST_SUPERVISOR_MODULES], env=environment, text=True)
    assert {"celery", "django.db.models", "genui.spec", "mcp", "twisted"} & set(loaded.split()) == set()


@pytest.mark.parametrize(
    ("module", "rests", "is_crash"), [("platform", True, False), ("platform", False, True), ("no_such", True, True)]
)
def test_only_a_resting_child_that_exits_cleanly_is_not_started_again(module, rests, is_crash):
    child = Child("worker", [module], os.environ, rests=rests)
    child.keep_alive()
    wait_until(lambda: child.keep_alive() or child.line is None, "the child to end")
    assert (child.crashes, child.is_wanted) == (int(is_crash), is_crash)


def test_a_worker_ends_only_when_it_holds_no_job_and_has_waited():
    IdleTimer(lambda: True, seconds=0).end_worker_if_due()
    IdleTimer(lambda: False, seconds=3600).end_worker_if_due()
    with pytest.raises(WorkerShutdown) as ending:
        IdleTimer(lambda: False, seconds=0).end_worker_if_due()
    assert ending.value.code == 0


def test_a_generation_keeps_its_worker_busy_after_celery_has_let_go_of_it(tool, monkeypatch):
    job = Job.objects.create(team=tool.server.team, server=tool.server, tool=tool, kind=Job.Kind.GENERATE)
    model_answers = threading.Event()
    monkeypatch.setattr(tasks, "run_job", lambda _: model_answers.wait())
    tasks.take_job(job.pk)
    was_busy = tasks.is_busy()
    model_answers.set()
    assert was_busy
    wait_until(lambda: not tasks.is_busy(), "the generation to end")


@pytest.mark.django_db
def test_a_web_process_can_list_its_supervisor_as_a_worker():
    heartbeat = processes.Heartbeat(Process.Role.WEB)
    heartbeat.also_list(1, Process.Role.WORKER)
    heartbeat.beat()
    assert list(processes.running().values_list("role", "name")) == [
        ("web", processes.own_name()),
        ("worker", f"{processes.HOST}:1"),
    ]


def test_ctrl_c_ends_a_child_quietly_however_early_it_comes(capfd):
    child = Child("web process", ["studio.launch.web_process"], os.environ, rests=True)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
    before = psutil.Process().children()
    child.keep_alive()
    signal.signal(signal.SIGINT, handler)
    [process] = set(psutil.Process().children()) - set(before)
    process.send_signal(signal.SIGINT)
    wait_until(lambda: child.keep_alive() or child.line is None, "the child to end")
    assert (child.crashes, capfd.readouterr().err) == (0, "")
