from datetime import date

from django.db.models import QuerySet

from studio.models import AuditEntry, Team


def audit_log(
    team: Team,
    *,
    actor: str = "",
    action: str = "",
    subject: str = "",
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[AuditEntry]:
    """The matching audit entries, newest first. Both dates are inclusive."""
    wanted = {
        "actor": actor,
        "action": action,
        "subject__icontains": subject,
        "created_at__date__gte": since,
        "created_at__date__lte": until,
    }
    return team.audit_entries.filter(**{lookup: value for lookup, value in wanted.items() if value}).order_by("-pk")


def values_in_log(team: Team, field: str) -> list[str]:
    return list(team.audit_entries.order_by(field).values_list(field, flat=True).distinct())
