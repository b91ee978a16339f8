from collections.abc import Mapping
from typing import Any

from django.db.models import Model

from studio.models import AuditEntry, Team
from studio.queries.access import Actor, person


def apply_changes(row: Model, wanted: Mapping[str, object]) -> dict[str, Any]:
    """Saves the fields that differ and returns them, so that the caller can skip the audit entry if none did."""
    changes = {name: value for name, value in wanted.items() if getattr(row, name) != value}
    for name, value in changes.items():
        setattr(row, name, value)
    row.save(update_fields=list(changes))
    return changes


def audit(actor: Actor, team: Team, action: str, subject: Model, **details: Any) -> None:
    """Writes an audit entry. Call this inside the transaction of the change that it records."""
    AuditEntry.objects.create(
        team=team,
        user=person(actor),
        actor=str(actor),
        action=action,
        subject_type=str(subject._meta.model_name),
        subject_id=subject.pk,
        subject=str(subject),
        details=details,
    )
