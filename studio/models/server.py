import json
from dataclasses import asdict
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from studio.models.acceptance import Acceptable
from studio.models.fields import VerbatimJSONField
from studio.models.team import Team
from studio.secrets.encryption import UnreadableSecretError, decrypt, encrypt
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json
from studio.upstream.target import (
    DEFAULT_CONCURRENCY,
    DEFAULT_TIMEOUT_SECONDS,
    HttpTarget,
    Target,
    target_from,
)

REFRESH_INTERVAL = timedelta(minutes=5)
LONGEST_REFRESH_INTERVAL = timedelta(hours=1)
APPS_SLUG = "_apps"
"""The slug of the row that holds a team's apps. No real server's slug starts with an underscore."""


def next_refresh(failures: int = 0) -> datetime:
    return timezone.now() + min(REFRESH_INTERVAL * (1 << min(failures, 16)), LONGEST_REFRESH_INTERVAL)


class RealServers(models.Manager["Server"]):
    def get_queryset(self) -> models.QuerySet["Server"]:
        return super().get_queryset().exclude(slug=APPS_SLUG)


class Server(models.Model):
    """An upstream MCP server, or the one row of a team that holds its apps as tools, and has no address.

    `Server.objects` and `team.servers` leave that row out, so no page or job about servers meets it by accident.
    """

    class Transport(models.TextChoices):
        HTTP = "http", "Streamable HTTP"
        SSE = "sse", "SSE"
        STDIO = "stdio", "stdio"

    class SignIn(models.TextChoices):
        NONE = "", "None, or a token"
        TEAM = "team", "OAuth, once for the team"
        USER = "user", "OAuth, each person for themselves"
        MACHINE = "machine", "OAuth client credentials"

    team = models.ForeignKey(Team, models.CASCADE, related_name="servers")
    name = models.CharField(max_length=80)
    slug = models.SlugField()
    transport = models.CharField(max_length=20, choices=Transport)
    address = models.TextField(help_text="The URL or command line, with credentials masked.")
    # The whole target is encrypted, since URLs and arguments carry credentials as often as headers do.
    encrypted_target = models.TextField(editable=False)
    sign_in = models.CharField(max_length=20, choices=SignIn, blank=True)
    registered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="With personal sign-in, the user whose account lists the tools.",
    )
    is_stateful = models.BooleanField(default=False, help_text="Whether each session gets a connection of its own.")
    is_shared = models.BooleanField(default=False, help_text="Whether all callers may share a connection.")
    timeout_seconds = models.PositiveIntegerField(default=DEFAULT_TIMEOUT_SECONDS)
    concurrency = models.PositiveIntegerField(default=DEFAULT_CONCURRENCY, help_text="Calls per web process.")
    trusted = models.BooleanField(default=False, help_text="Whether endpoints serve this server's own views.")
    discovered_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True, help_text="Why the last discovery failed.")
    problems = models.JSONField(default=list, blank=True, help_text="The tools that the last discovery left out.")
    failed_refreshes = models.PositiveSmallIntegerField(
        default=0, help_text="Consecutive failures. Each doubles the wait."
    )
    refresh_at = models.DateTimeField(default=next_refresh, help_text="When the tool list is next refreshed.")
    process_limit_reached_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="When a caller last had to wait for one of its processes."
    )
    is_paused = models.BooleanField(default=False, help_text="Whether it is neither contacted nor served.")
    captures_samples = models.BooleanField(default=False, help_text="Whether a few live calls are kept as samples.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = RealServers()
    with_apps = models.Manager["Server"]()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["team", "slug"], name="server_slug_unique_in_team")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.holds_apps:
            return reverse("tools", args=[self.team.slug], query={"server": self.slug})
        return reverse("server", args=[self.team.slug, self.slug])

    @property
    def lacked_processes_lately(self) -> bool:
        reached = self.process_limit_reached_at
        return reached is not None and timezone.now() - reached < timedelta(days=1)

    @property
    def holds_apps(self) -> bool:
        return self.slug == APPS_SLUG

    @property
    def changes_url(self) -> str:
        return reverse("server-changes", args=[self.team.slug, self.slug])

    @property
    def is_personal(self) -> bool:
        return self.sign_in == self.SignIn.USER

    @property
    def needs_user_sign_in(self) -> bool:
        return self.sign_in in (self.SignIn.TEAM, self.SignIn.USER)

    def read_target(self) -> Target:
        try:
            fields = json.loads(decrypt(self.encrypted_target))
        except UnreadableSecretError:
            raise UpstreamError(
                "Its credentials were encrypted with another secret key. Restore the earlier GENUI_SECRET_KEY."
            ) from None
        return target_from(fields)

    def set_target(self, target: Target) -> None:
        self.transport = target.transport
        self.address = target.address
        self.sign_in = target.oauth.holder if isinstance(target, HttpTarget) and target.oauth else ""
        self.encrypted_target = encrypt(json.dumps(asdict(target)))


class Offering(Acceptable):
    """A server's resources and prompts. The lists can be large, so they are kept out of the server's row.

    The first acceptance of an offering accepts the server itself. After that, only prompts and resource templates are
    held back, since the list of resources is data, as a tool's result is.
    """

    KEYS = {"prompts": "name", "resourceTemplates": "uriTemplate"}

    server = models.OneToOneField(Server, models.CASCADE, related_name="offering")
    lists = VerbatimJSONField(help_text="The server's resources, resourceTemplates and prompts.")

    def __str__(self) -> str:
        return str(self.server)

    @property
    def present(self) -> Json:
        return {kind: self.lists.get(kind, []) for kind in self.KEYS}

    @property
    def accepted_lists(self) -> Json:
        """The lists, with each prompt and template that the server still has as it was last accepted."""
        lists = dict(self.lists)
        for kind, key in self.KEYS.items():
            names = {item[key] for item in self.present[kind]}
            lists[kind] = [item for item in self.accepted.get(kind, ()) if item[key] in names]
        return lists
