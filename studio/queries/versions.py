"""Whether a version may be served, and where it came from."""

from genui.spec import has_custom_code, spec_digest
from studio.models import CheckReport, Sample, Standing, Team, Tool, Version
from studio.queries.tools import spec_of
from studio.upstream.listing import Json


def why_not_servable(version: Version, team: Team) -> str | None:
    """Why the version may not be served, or None."""
    if version.standing.is_barred:
        return f"Version {version.number} was {version.standing.state}, so no endpoint serves it."
    return why_not_approvable(version, team)


def why_turned_down(version: Version, team: Team) -> str | None:
    """Why the version is no longer on its way to the endpoints, or None."""
    if version.standing.state == Standing.State.CHANGES_REQUESTED:
        return f"A reviewer has requested changes to version {version.number}."
    return why_not_servable(version, team)


def why_not_approvable(version: Version, team: Team) -> str | None:
    """Why the version cannot be approved, or None."""
    if version.report.outcome == CheckReport.Outcome.PENDING:
        return f"Version {version.number} is still being checked."
    if version.report.outcome == CheckReport.Outcome.FAILED:
        return f"Version {version.number} failed its checks, so it cannot be approved or served."
    if not team.allows_custom_code and has_custom_code(version.spec):
        return f"Version {version.number} holds custom code, which {team} forbids."
    return None


def needs_approval(version: Version) -> bool:
    """Whether the version has custom code that nobody has approved. Even the `latest` policy does not serve that."""
    return not version.standing.is_approved and has_custom_code(version.spec)


def is_in_service(tool: Tool, version: Version) -> bool:
    """Whether a reviewer has put the version on the endpoints, by an approval or a pin."""
    return version.pk == tool.approved_id or version.pins.exists()


def has_version_in_service(tool: Tool) -> bool:
    return tool.approved_id is not None or tool.entries.exclude(pinned=None).exists()


def is_needless_repair(version: Version) -> bool:
    """Whether the version repairs another that fits again, as when the server has undone its change."""
    passed = CheckReport.objects.filter(outcome=CheckReport.Outcome.PASSED)
    return version.source == Version.Source.REPAIR and passed.filter(version__children=version).exists()


def servable(version: Version | None, team: Team) -> Version | None:
    """The version if it may be served, or else None. A later check or a team's setting may have ruled it out."""
    return None if version is None or why_not_servable(version, team) or needs_approval(version) else version


def version_to_refine(tool: Tool) -> Version | None:
    """The version that a follow-up request changes."""
    return code_awaiting_approval(tool) or servable(tool.latest, tool.server.team)


def code_awaiting_approval(tool: Tool) -> Version | None:
    """The newest version, if it builds on the latest and only its unapproved code keeps it from being the latest."""
    team = tool.server.team
    newest = tool.versions.filter(report__outcome=CheckReport.Outcome.PASSED).first()
    if not (newest and needs_approval(newest)) or why_not_servable(newest, team):
        return None
    latest = servable(tool.latest, team)
    return newest if latest is None or latest in lineage(newest) else None


def versions_with_spec(tool: Tool, spec: Json, served: Version | None) -> list[Version | None]:
    """The versions that make it needless to save this spec again. None is the standard view.

    They are the served version, the latest, those on their way, and the newest if it was turned down. A spec that
    failed gets another try once the team has a newer sample.
    """
    # A check may end at any moment and make its version the latest, so the tool is read after the pending versions.
    pending = list(tool.versions.filter(report__outcome=CheckReport.Outcome.PENDING))
    tool = Tool.objects.select_related("latest", "server__team").get(pk=tool.pk)
    current = [served, code_awaiting_approval(tool) or tool.latest, tool.latest, *pending]
    if (newest := tool.versions.first()) and why_turned_down(newest, tool.server.team):
        newer = Sample.objects.filter(tool__server__team=tool.server.team, created_at__gt=newest.report.checked_at)
        if newest.report.outcome != CheckReport.Outcome.FAILED or not newer.exists():
            current.append(newest)
    return [each for each in current if spec_digest(spec_of(each)) == spec_digest(spec)]


def newer_version_of(version: Version) -> Version | None:
    """The tool's newest later version that has neither failed nor been turned down."""
    later = version.tool.versions.filter(number__gt=version.number).exclude(standing__state__in=Standing.BARRED)
    working = later.exclude(report__outcome=CheckReport.Outcome.FAILED).defer("spec")
    return next((each for each in working if not is_needless_repair(each)), None)


def lineage(version: Version | None) -> list[Version]:
    """The version and its ancestors, oldest first, without their specs."""
    by_id = version.tool.versions.select_related("standing").defer("spec").in_bulk() if version else {}
    line = [by_id[version.pk]] if version else []
    while line and (parent_id := line[-1].parent_id):
        line.append(by_id[parent_id])
    return line[::-1]


def instructions_behind(version: Version | None) -> list[str]:
    """What a model was asked on the way to this version, oldest first."""
    return [each.instruction for each in lineage(version) if each.source == Version.Source.MODEL and each.instruction]


def competing_edit_of(version: Version, seen_latest_id: int | None) -> Version | None:
    """Someone else's edit that is still being checked, and so will become the latest before this version can."""
    pending = version.tool.versions.filter(report__outcome=CheckReport.Outcome.PENDING, pk__gt=seen_latest_id or 0)
    return pending.exclude(pk__in=[each.pk for each in lineage(version)]).exclude(author=version.author).first()
