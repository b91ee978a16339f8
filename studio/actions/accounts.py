from allauth.account.models import EmailAddress
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from studio.actions.errors import RefusedError
from studio.actions.lapsed_access import end_lapsed_access
from studio.models import Team, User


@transaction.atomic
def set_email(user: User, email: str) -> None:
    """Sets the address for password resets. A user belongs to no one team, so no audit log records this."""
    user.email = email.lower()  # django-allauth looks addresses up in lower case.
    # django-allauth keeps a copy of each address, with which an old address could still reset the password.
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
    user.save(update_fields=["email"])


def require_another_operator(leaving: User) -> None:
    """Refuses to leave the studio without an operator. The lock keeps two from demoting each other at once."""
    operators = User.objects.select_for_update(no_key=True).filter(is_superuser=True, is_active=True).order_by("pk")
    if list(operators) == [leaving]:
        raise RefusedError(f"{leaving} is the only active operator. Make someone else an operator first.")


@transaction.atomic
def apply_account_status(user: User) -> None:
    """Ends what the user may no longer have, after a change to whether they are active or an operator."""
    for team in Team.objects.all():
        end_lapsed_access(user, team)
    if not user.is_active:
        sessions = Session.objects.iterator()
        theirs = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
        Session.objects.filter(pk__in=theirs).delete()
