"""The steps that add a version to a tool's history and move `latest`. The caller holds a transaction."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db.models import Max, QuerySet

from genui.checks import Report
from genui.spec import has_custom_code, spec_digest
from studio.actions import webhooks
from studio.actions.audit import audit
from studio.messaging import events
from studio.models import CheckReport, Screenshot, Standing, Tool, Version
from studio.queries.access import Actor, person
from studio.queries.versions import lineage, servable
from studio.upstream.listing import Json


def locked(tool: Tool) -> Tool:
    """Locks and reloads the tool. Pass the result to the other functions of this module."""
    return all_locked([tool]).get()


def all_locked(tools: Iterable[Tool]) -> QuerySet[Tool]:
    """Locks and reloads the tools, in a fixed order to avoid deadlocks."""
    rows = Tool.objects.select_for_update(of=["self"], no_key=True).filter(pk__in=[tool.pk for tool in tools])
    return rows.select_related("server__team", "latest").order_by("pk")


def add_version(actor: Actor, tool: Tool, spec: Json, report: Report | None, **fields: Any) -> Version:
    """Creates the tool's next version. Without a report, its checks are pending."""
    number = (tool.versions.aggregate(last=Max("number"))["last"] or 0) + 1
    version: Version = Version.objects.create(
        tool=tool, number=number, spec=spec, digest=spec_digest(spec), author=person(actor), **fields
    )
    Standing.objects.create(version=version, holds_code=has_custom_code(spec))
    if report:
        CheckReport.objects.create(version=version, **_findings(report))
        _add_screenshots(version, report)
    else:
        CheckReport.objects.create(version=version, outcome=CheckReport.Outcome.PENDING, checks=[])
    audit(actor, tool.server.team, "version.create", version, source=version.source)
    return version


def record_checks(version: Version, report: Report) -> None:
    version.report, _ = CheckReport.objects.update_or_create(version=version, defaults=_findings(report))
    version.screenshots.all().delete()
    _add_screenshots(version, report)


def _findings(report: Report) -> Json:
    return {
        "outcome": CheckReport.Outcome.FAILED if report.failed else CheckReport.Outcome.PASSED,
        "ran_in_browser": report.ran_in_browser,
        "checks": [asdict(check) for check in report.checks],
        "misgivings": [],
    }


def _add_screenshots(version: Version, report: Report) -> None:
    Screenshot.objects.bulk_create(
        Screenshot(version=version, name=name, png=png) for name, png in report.screenshots.items()
    )


def advance_automatically(tool: Tool, version: Version | None) -> None:
    if not tool.is_latest_chosen and _may_be_latest(tool, version):
        tool.latest = version
        tool.save(update_fields=["latest"])


def advance_on_request(tool: Tool, version: Version | None, seen_latest_id: int | None) -> None:
    if not is_superseded(tool, version, seen_latest_id) and _may_be_latest(tool, version):
        tool.latest, tool.is_latest_chosen = version, True
        tool.save(update_fields=["latest", "is_latest_chosen"])


def is_superseded(tool: Tool, version: Version | None, seen_latest_id: int | None) -> bool:
    """Whether another person's choice has become the latest since the version's author looked."""
    if not tool.is_latest_chosen or tool.latest_id == seen_latest_id:
        return False
    # The version's own parent does not count: it may have become the latest by passing its checks meanwhile.
    return not any(each.pk == tool.latest_id and each.pk > (seen_latest_id or 0) for each in lineage(version))


def announce_views(tool: Tool) -> None:
    webhooks.announce_waiting(tool.server)
    events.endpoints_changed(tool.server.team_id)
    for topic in (tool.topic, events.SERVERS_TOPIC):
        events.pages_changed(tool.server.team_id, topic)


def _may_be_latest(tool: Tool, version: Version | None) -> bool:
    return servable(version, tool.server.team) == version
