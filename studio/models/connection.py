from django.conf import settings
from django.db import models

from studio.models.server import Server


class UpstreamAccount(models.Model):
    """A sign-in to an upstream server, either personal or shared by the team."""

    server = models.ForeignKey(Server, models.CASCADE, related_name="accounts")
    name = models.CharField(max_length=40, help_text="The account name in its stored secrets.")
    connected_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    connected_at = models.DateTimeField()
    needs_reconnecting = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["server", "name"], name="account_once_per_server")]

    def __str__(self) -> str:
        return f"{self.server}, connected by {self.connected_by}"


class UpstreamSecret(models.Model):
    """A stored value of the SDK's OAuth client: tokens, a client registration, or a sign-in in progress."""

    server = models.ForeignKey(Server, models.CASCADE, related_name="secrets")
    key = models.CharField(max_length=200)
    account = models.CharField(max_length=40, blank=True)
    encrypted_value = models.TextField(editable=False)
    expires_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["server", "key"], name="secret_once_per_server")]

    def __str__(self) -> str:
        return self.key
