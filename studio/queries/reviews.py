"""What waits for a reviewer, and who may approve it."""

from itertools import takewhile

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from studio.models import CheckReport, Endpoint, EndpointTool, Review, Standing, Team, User, Version
from studio.models.server import APPS_SLUG
from studio.queries.endpoints import included_entries_in, withheld_in
from studio.queries.versions import is_needless_repair, lineage, why_not_approvable

_HOLDS_CODE = Q(standing__holds_code=True)
_IS_REPAIR = Q(source=Version.Source.REPAIR)
_IS_NEEDLESS_REPAIR = _IS_REPAIR & Q(parent__report__outcome=CheckReport.Outcome.PASSED)
_IS_DROPPED_DESIGN = Q(source=Version.Source.DESIGNER, tool__latest=None, tool__is_latest_chosen=False)


def proposals_of(team: Team) -> QuerySet[Version]:
    """For each listed tool: the latest version, the newest that passed its checks, and a repair of the approved one."""
    works = Q(report__outcome=CheckReport.Outcome.PASSED) & ~_IS_NEEDLESS_REPAIR
    newer = Version.objects.filter(works, tool=OuterRef("tool"), number__gt=OuterRef("number"))
    current = ~Exists(newer) | Q(tool__latest=F("pk")) | (_IS_REPAIR & Q(tool__approved=F("parent")))
    proposals: QuerySet[Version] = Version.objects.filter(
        works, current, tool__server__team=team, tool__removed_at=None
    ).exclude(_IS_DROPPED_DESIGN)
    return proposals.select_related("tool__server__team", "author", "report", "standing").order_by("pk")


def waiting_in(team: Team) -> QuerySet[Version]:
    """The versions in the review queue, oldest first: those that an endpoint would serve once they were approved.

    An endpoint that follows `latest` waits only for repairs and custom code, and for a new app if it holds changes.
    """
    shown = included_entries_in(team).filter(~withheld_in(team) | Q(tool__server__slug=APPS_SLUG))
    shown = shown.filter(tool=OuterRef("tool")).exclude(view=EndpointTool.View.OFF)
    follows_approvals = Exists(shown.filter(Q(endpoint__policy=Endpoint.Policy.APPROVED) | withheld_in(team)))
    is_held_back = _HOLDS_CODE | (_IS_REPAIR & Q(tool__latest=F("parent")))
    waiting = proposals_of(team).filter(
        follows_approvals | (is_held_back & Exists(shown)), standing__state=Standing.State.OPEN
    )
    return waiting if team.allows_custom_code else waiting.exclude(_HOLDS_CODE)


def changes_requested_in(team: Team) -> QuerySet[Version]:
    return proposals_of(team).filter(standing__state=Standing.State.CHANGES_REQUESTED)


def obstacle_to_approval(version: Version, reviewer: User, team: Team) -> str | None:
    if fault := why_not_approvable(version, team):
        return fault
    if is_needless_repair(version):
        return "The version that this one repairs fits again, so the repair is no longer needed."
    if team.requires_second_person:
        # Ancestors count, or an author could hide a change under someone else's small edit.
        unreviewed = takewhile(lambda each: not each.standing.is_approved, reversed(lineage(version)))
        if own := next((each for each in unreviewed if each.author_id == reviewer.pk), None):
            made = "this version" if own == version else f"version {own.number}, which this one builds on"
            return f"{team} requires a second person, and you made {made}."
    return None


def requests_answered_by(version: Version) -> QuerySet[Review]:
    """Reviewers' reasons for sending back the tool's earlier versions, since the last one that was approved."""
    earlier = version.tool.versions.filter(number__lt=version.number)
    settled = earlier.filter(standing__state=Standing.State.APPROVED).aggregate(last=Max("number", default=0))["last"]
    decisions = (Review.Decision.CHANGES_REQUESTED, Review.Decision.REJECTED)
    requests = Review.objects.filter(version__in=earlier.filter(number__gt=settled), decision__in=decisions)
    return requests.exclude(comment="").select_related("reviewer", "version").defer("version__spec").order_by("pk")
