from django.conf import settings
from django.db import models
from django.urls import reverse

from studio.models.team import Team
from studio.models.tool import Tool
from studio.upstream.listing import MAX_NAME_LENGTH


class Endpoint(models.Model):
    class Access(models.TextChoices):
        TOKEN = "token", "Bearer token"
        LOOPBACK = "loopback", "Open on loopback"

    class Policy(models.TextChoices):
        """Which of a tool's pointers the endpoint follows."""

        APPROVED = "approved", "Approved versions only"
        LATEST = "latest", "The latest version, without review"

    team = models.ForeignKey(Team, models.CASCADE, related_name="endpoints")
    slug = models.SlugField()
    access = models.CharField(max_length=20, choices=Access, default=Access.TOKEN)
    policy = models.CharField(max_length=20, choices=Policy, default=Policy.APPROVED)
    street_tiles = models.BooleanField(default=False, help_text="Whether maps load tiles from OpenStreetMap.")
    generates_on_demand = models.BooleanField(
        default=False, help_text="Whether the first read of a tool's view asks the model for a better one."
    )
    offers_ui_tools = models.BooleanField(default=False, help_text="Whether callers who may edit get the _ui_* tools.")
    first_used_at = models.DateTimeField(null=True, blank=True, help_text="When a client first connected.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["team", "slug"], name="endpoint_slug_unique_in_team")]

    def __str__(self) -> str:
        return self.address

    def get_absolute_url(self) -> str:
        return reverse("endpoint", args=[self.team.slug, self.slug])

    @property
    def address(self) -> str:
        """What follows /mcp/ in its URL."""
        return f"{self.team.slug}/{self.slug}"


class EndpointTool(models.Model):
    """A tool on an endpoint. Its name there is stored, so that later tools never change it."""

    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="entries")
    tool = models.ForeignKey(Tool, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["endpoint", "tool"], name="tool_once_per_endpoint"),
            models.UniqueConstraint(fields=["endpoint", "name"], name="tool_name_unique_in_endpoint"),
        ]

    def __str__(self) -> str:
        return self.name


class RetiredTool(models.Model):
    """What is left of a tool whose server was removed: enough to answer a host that still reads its view."""

    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="retired_tools")
    uid = models.UUIDField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class AccessToken(models.Model):
    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=80)
    hint = models.CharField(max_length=16, help_text="Its first characters, to tell it from others.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    may_edit = models.BooleanField(default=False, help_text="Whether it may change views, in its maker's name.")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
