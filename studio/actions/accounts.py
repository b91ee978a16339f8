from allauth.account.models import EmailAddress
from django.db import transaction

from studio.models import User


@transaction.atomic
def set_email(user: User, email: str) -> None:
    """Where password resets go. It belongs to no team, so no audit log records it."""
    user.email = email.lower()  # As django-allauth looks it up.
    # It keeps a copy of each address, by which a former one could still reset the password.
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
    user.save(update_fields=["email"])
