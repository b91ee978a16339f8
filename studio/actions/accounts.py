from allauth.account.models import EmailAddress
from django.db import transaction

from studio.models import User


@transaction.atomic
def set_email(user: User, email: str) -> None:
    """Sets the address for password resets. A user belongs to no one team, so no audit log records this."""
    user.email = email.lower()  # django-allauth looks addresses up in lower case.
    # django-allauth keeps a copy of each address, with which an old address could still reset the password.
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
    user.save(update_fields=["email"])
