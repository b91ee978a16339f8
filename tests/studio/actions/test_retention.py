from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from studio.actions import retention, upkeep
from studio.models import AuditEntry, CheckReport, Event, Job, Screenshot, Tool, Version


def days_ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.mark.parametrize(("days", "kept"), [(30, ["29"]), (1, []), (None, ["29", "31", "32", "33"])])
def test_calls_are_kept_for_their_days(settings, monkeypatch, team, days, kept):
    settings.KEEP_CALLS_DAYS = days
    monkeypatch.setattr(retention, "BATCH", 2)
    calls = team.endpoints.get().calls
    for age in (29, 31, 32, 33):
        calls.create(tool=age, outcome="ok", milliseconds=1, called_at=days_ago(age))
    upkeep.clean_up()
    assert sorted(calls.values_list("tool", flat=True)) == kept


def test_old_screenshots_go_unless_their_version_is_in_use(tool, edit, approve):
    versions = {title: edit(tool, title) for title in ("Old", "Recent", "Pinned", "Approved", "Latest")}
    approve(versions["Approved"])
    tool.entries.update(pinned=versions["Pinned"])
    for version in versions.values():
        version.screenshots.create(name="light", png=b"")
    CheckReport.objects.exclude(version=versions["Recent"]).update(checked_at=days_ago(91))
    upkeep.clean_up()
    assert {shot.version.spec["title"] for shot in Screenshot.objects.all()} == set(versions) - {"Old"}
    assert Version.objects.count() == len(versions)


@pytest.mark.database_engine
@pytest.mark.parametrize(("days", "gone"), [(90, {"3", "4"}), (None, set())])
def test_only_the_last_few_checked_versions_keep_their_screenshots(settings, tool, edit, approve, days, gone):
    settings.KEEP_SCREENSHOTS_DAYS = days
    versions = [edit(tool, str(number)) for number in range(10)]
    approve(versions[0])
    tool.entries.update(pinned=versions[1])
    # The version at 2 was checked again, and the newest waits for a reviewer without being the latest.
    for version, age in zip(versions, [30, 29, 2, 27, 26, 25, 24, 23, 22, 200], strict=True):
        version.screenshots.create(name="light", png=b"")
        CheckReport.objects.filter(version=version).update(ran_in_browser=True, checked_at=days_ago(age))
    Tool.objects.filter(pk=tool.pk).update(latest=versions[8])
    findings = list(CheckReport.objects.order_by("pk").values())
    upkeep.clean_up()
    reports = CheckReport.objects.filter(version__in=versions)
    assert {report.version.spec["title"] for report in reports if report.has_lost_screenshots} == gone
    assert list(CheckReport.objects.order_by("pk").values()) == findings


def test_the_screenshots_of_the_last_day_all_stay(tool, edit):
    for number in range(8):
        edit(tool, str(number)).screenshots.create(name="light", png=b"")
    CheckReport.objects.update(ran_in_browser=True)
    upkeep.clean_up()
    assert Screenshot.objects.count() == 8


def test_ended_jobs_go_and_open_ones_stay(server):
    Job.objects.all().delete()
    for status, finished_at in [("done", days_ago(91)), ("failed", days_ago(89)), ("queued", None)]:
        server.jobs.create(team=server.team, kind="check", status=status, finished_at=finished_at)
    Job.objects.update(created_at=days_ago(100))
    upkeep.clean_up()
    assert set(Job.objects.values_list("status", flat=True)) == {"failed", "queued"}


def test_the_audit_log_is_kept_unless_the_operator_says_otherwise(settings, server):
    entries = list(AuditEntry.objects.order_by("pk"))
    QuerySet(AuditEntry).filter(pk=entries[0].pk).update(created_at=days_ago(5000))
    upkeep.clean_up()
    assert AuditEntry.objects.count() == len(entries)
    settings.KEEP_AUDIT_DAYS = 365
    upkeep.clean_up()
    assert list(AuditEntry.objects.order_by("pk")) == entries[1:]


@pytest.mark.database_engine
def test_delivered_events_and_expired_sessions_go(db):
    Event.objects.create(group="old", message={})
    Event.objects.update(created_at=days_ago(1))
    Event.objects.create(group="new", message={})
    for key, days in [("expired", 1), ("valid", -1)]:
        Session.objects.create(session_key=key, expire_date=days_ago(days))
    upkeep.sweep()
    upkeep.clean_up()
    assert (Event.objects.get().group, Session.objects.get().pk) == ("new", "valid")
