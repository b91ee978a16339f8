import uuid
from datetime import timedelta

from django.utils import timezone
from oauth2_provider.models import AccessToken, Application, RefreshToken


def store_grant(user, path):
    """The refresh token of a sign-in at this path, stored as the token endpoint would store it."""
    shared = {
        "user_id": user.pk,
        "application": Application.objects.create(name="Desk"),
        "resource": [f"http://127.0.0.1{path}"],
    }
    token = AccessToken.objects.create(**shared, token=uuid.uuid4().hex, expires=timezone.now() + timedelta(hours=1))
    return RefreshToken.objects.create(**shared, token=uuid.uuid4().hex, access_token=token, token_family=uuid.uuid4())
