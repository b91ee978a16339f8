"""Moving a tool's `approved` pointer. Each move says what it expects to replace, so a stale page changes nothing."""

from django.db import transaction
from django.db.models import Q

from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.actions.history import announce_views
from studio.models import Review, Role, Tool, User, Version
from studio.queries.access import require_role
from studio.queries.versions import needs_approval, objection_to


@transaction.atomic
def approve(reviewer: User, version: Version, *, digest: str, seen_approved_id: int | None) -> None:
    _check(reviewer, version, digest)
    _move(reviewer, version, "version.approve", seen_approved_id, approved=version)
    # An approval is a choice, which no automatic job may undo. It also releases code that waited for one.
    follows = Q(latest=version)
    if needs_approval(version):
        follows |= Q(latest=None) | Q(latest_id__lt=version.pk) | Q(is_latest_chosen=False)
    Tool.objects.filter(follows, pk=version.tool_id).update(latest=version, is_latest_chosen=True)
    Review.objects.create(version=version, reviewer=reviewer, decision=Review.Decision.APPROVED, digest=digest)


@transaction.atomic
def restore(reviewer: User, version: Version, *, digest: str, seen_approved_id: int | None) -> None:
    """Makes a version that was approved before both the approved and the latest one again."""
    _check(reviewer, version, digest)
    if not version.reviews.filter(decision=Review.Decision.APPROVED).exists():
        raise RefusedError(f"Version {version.number} was never approved, so it cannot be restored.")
    _move(
        reviewer, version, "version.restore", seen_approved_id, approved=version, latest=version, is_latest_chosen=True
    )


def _check(reviewer: User, version: Version, digest: str) -> None:
    require_role(reviewer, version.tool.server.team, Role.REVIEWER)
    if digest != version.digest:
        raise RefusedError("This is not the version that the page showed. Look at it again before you decide.")
    if objection := objection_to(version, version.tool.server.team):
        raise RefusedError(objection)


def _move(reviewer: User, version: Version, action: str, seen_approved_id: int | None, **pointers: object) -> None:
    if not Tool.objects.filter(pk=version.tool_id, approved_id=seen_approved_id).update(**pointers):
        raise RefusedError("Someone changed the approved version meanwhile. Check what is live now, then try again.")
    audit(reviewer, version.tool.server.team, action, version, digest=version.digest)
    announce_views(version.tool)
