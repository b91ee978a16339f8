"""Review decisions. Each carries the hash and state that the reviewer saw, so a stale page changes nothing."""

from django.db import transaction

from genui.spec import has_custom_code
from studio.actions import acceptance, cache, drift, history
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import Review, Role, Standing, Tool, User, Version
from studio.queries.access import require_role
from studio.queries.explanations import adds_calls
from studio.queries.packs import approved_packs
from studio.queries.reviews import obstacle_to_approval
from studio.queries.versions import needs_approval, why_not_servable

MAX_COMMENT_LENGTH = 4000

Decision = Review.Decision
State = Standing.State


@transaction.atomic
def approve(
    reviewer: User,
    version: Version,
    *,
    digest: str,
    seen_approved_id: int | None,
    seen_state: str = State.OPEN,
    comment: str = "",
) -> None:
    """Approves the version. With `seen_state`, a reviewer can overrule an earlier decision that they have seen."""
    tool, version = _authorize_and_lock(reviewer, version, digest)
    _require_approved(tool, seen_approved_id)
    if not version.standing.is_approved:
        _require_state(version, seen_state)
    if obstacle := obstacle_to_approval(version, reviewer, tool.server.team):
        raise RefusedError(obstacle)
    drift.require_fit(version)
    # No automatic job may undo an approval. A version that was waiting for approval also becomes the latest.
    was_held_back = needs_approval(version) or version.standing.is_barred or version.source == Version.Source.REPAIR
    is_ahead = not tool.is_latest_chosen or (tool.latest_id or 0) < version.pk
    if tool.latest == version or (was_held_back and is_ahead):
        tool.latest, tool.is_latest_chosen = version, True
    tool.approved = version
    if tool.is_app:
        acceptance.accept_with_version(reviewer, tool, version)
    _record(reviewer, tool, version, Decision.APPROVED, "version.approve", comment)


def approve_in_bulk(reviewer: User, version: Version, *, digest: str, seen_approved_id: int | None) -> None:
    if has_custom_code(version.spec):
        raise RefusedError(f"Version {version.number} holds custom code, so it must be reviewed individually.")
    if adds_calls(version, approved_packs(version.tool.server.team)):
        raise RefusedError(f"Version {version.number} has new reads or writes, so it must be reviewed individually.")
    approve(reviewer, version, digest=digest, seen_approved_id=seen_approved_id)


@transaction.atomic
def restore(reviewer: User, version: Version, *, digest: str, seen_approved_id: int | None, comment: str = "") -> None:
    """Makes a version that was approved before both the approved and the latest one again."""
    tool, version = _authorize_and_lock(reviewer, version, digest)
    if objection := why_not_servable(version, tool.server.team):
        raise RefusedError(objection)
    if not version.standing.is_approved:
        raise RefusedError(f"Version {version.number} was never approved, so it cannot be restored.")
    _require_approved(tool, seen_approved_id)
    drift.require_fit(version)
    tool.approved, tool.latest, tool.is_latest_chosen = version, version, True
    _record(reviewer, tool, version, Decision.APPROVED, "version.restore", comment)


@transaction.atomic
def request_changes(reviewer: User, version: Version, *, digest: str, comment: str) -> None:
    tool, version = _authorize_and_lock(reviewer, version, digest)
    _require_state(version, State.OPEN, State.CHANGES_REQUESTED)
    if not comment:
        raise RefusedError("Say in a comment what should change.")
    _record(reviewer, tool, version, Decision.CHANGES_REQUESTED, "version.request_changes", comment)


@transaction.atomic
def reject(reviewer: User, version: Version, *, digest: str, comment: str = "") -> None:
    """Rejects the version. If it was the latest, the approved version becomes the latest."""
    tool, version = _authorize_and_lock(reviewer, version, digest)
    _require_state(version, State.OPEN, State.CHANGES_REQUESTED)
    if tool.latest == version:
        tool.latest, tool.is_latest_chosen = tool.approved, tool.approved is not None
    cache.evict([tool])
    _record(reviewer, tool, version, Decision.REJECTED, "version.reject", comment)


@transaction.atomic
def withdraw(reviewer: User, version: Version, *, digest: str, comment: str = "") -> None:
    """Takes the version off every endpoint, whatever has changed meanwhile. The standard view replaces it."""
    tool, version = _authorize_and_lock(reviewer, version, digest)
    if tool.approved == version:
        tool.approved = None
    if tool.latest == version:
        tool.latest, tool.is_latest_chosen = None, True
    cache.evict([tool])
    _record(reviewer, tool, version, Decision.WITHDRAWN, "version.withdraw", comment)


@transaction.atomic
def add_comment(author: User, version: Version, comment: str) -> None:
    team = version.tool.server.team
    require_role(author, team, Role.EDITOR)
    if not comment:
        raise RefusedError("The comment is empty.")
    version.reviews.create(reviewer=author, decision=Decision.COMMENTED, digest=version.digest, comment=comment)
    audit(author, team, "version.comment", version)
    events.pages_changed(team.pk, version.tool.topic)


def _authorize_and_lock(reviewer: User, version: Version, digest: str) -> tuple[Tool, Version]:
    """Checks the reviewer's role and the hash, locks the tool, and returns the reloaded tool and version."""
    require_role(reviewer, version.tool.server.team, Role.REVIEWER)
    if digest != version.digest:
        raise RefusedError("This is not the version that the page showed. Look at it again before you decide.")
    tool = history.locked(version.tool)
    return tool, tool.versions.select_related("report", "standing").get(pk=version.pk)


def _require_approved(tool: Tool, seen_approved_id: int | None) -> None:
    if tool.approved_id != seen_approved_id:
        raise RefusedError("Someone changed the approved version meanwhile. Check what is live now, then try again.")


def _require_state(version: Version, *expected: str) -> None:
    if version.standing.state not in expected:
        state = version.standing.get_state_display().lower()
        raise RefusedError(f"Someone has decided on version {version.number} meanwhile: {state}. Look at it again.")


def _record(reviewer: User, tool: Tool, version: Version, decision: Decision, action: str, comment: str) -> None:
    tool.save(update_fields=["approved", "latest", "is_latest_chosen"])
    Standing.objects.filter(version=version).update(state=decision.value)
    version.reviews.create(reviewer=reviewer, decision=decision, digest=version.digest, comment=comment)
    audit(reviewer, tool.server.team, action, version, digest=version.digest)
    history.announce_views(tool)
