import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from genui.definitions import is_read_only
from studio.models.acceptance import Acceptable
from studio.models.fields import VerbatimJSONField
from studio.models.immutable import ImmutableModel
from studio.models.server import Server
from studio.upstream.listing import MAX_NAME_LENGTH, Json


class Tool(Acceptable):
    class Mark(models.TextChoices):
        NONE = "", "As the server says"
        READ_ONLY = "read_only", "Read-only"
        WRITING = "writing", "May change data"

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    server = models.ForeignKey(Server, models.CASCADE, related_name="tools")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    position = models.PositiveIntegerField(help_text="The tool's index in the server's list.")
    definition = VerbatimJSONField()
    search_text = models.TextField(blank=True, editable=False, help_text="The definition's words, in lower case.")
    mark = models.CharField(max_length=20, choices=Mark, blank=True, help_text="A reviewer's word on what it does.")
    approved = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="+")
    latest = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="+")
    is_latest_chosen = models.BooleanField(
        default=False, help_text="Whether a person chose `latest`, so that no automatic job moves it."
    )
    generate_after = models.DateTimeField(
        null=True,
        blank=True,
        default=timezone.now,
        help_text="The earliest time for a generation on demand. Empty means never.",
    )
    failed_generations = models.PositiveSmallIntegerField(
        default=0, help_text="Consecutive failures. Each doubles the wait."
    )
    invalidations = models.PositiveIntegerField(default=0, help_text="Each invalidation gives the view a new URI.")
    changed_at = models.DateTimeField(null=True, blank=True, help_text="The first change not yet marked as seen.")
    removed_at = models.DateTimeField(null=True, blank=True, help_text="When the server stopped listing it.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["server_id", "position"]
        constraints = [models.UniqueConstraint(fields=["server", "name"], name="tool_name_unique_in_server")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tool", args=[self.server.team.slug, self.uid])

    @property
    def path(self) -> str:
        """The "server/tool" by which any spec of the team can name the tool."""
        return f"{self.server.slug}/{self.name}"

    @property
    def description(self) -> str:
        return str(self.definition.get("description") or "")

    @property
    def present(self) -> Json:
        definition: Json = self.definition
        return definition

    @property
    def is_app(self) -> bool:
        """Whether this is an app: a view with no upstream tool. Calling an app runs nothing."""
        return self.server.holds_apps

    @property
    def is_read_only(self) -> bool:
        """A reviewer's mark decides. Without one, the accepted and the present definition must both say so."""
        if self.is_app:
            return True
        if self.mark:
            return self.mark == self.Mark.READ_ONLY
        return is_read_only(self.definition) and is_read_only(self.accepted)

    @property
    def is_offered(self) -> bool:
        return not (self.removed_at or self.server.is_paused)

    @property
    def topic(self) -> str:
        """The topic of the live updates to the tool's page."""
        return f"tool-{self.uid}"


class ToolDefinition(ImmutableModel):
    """One of the definitions that a tool has had. `created_at` is when the studio first saw it."""

    tool = models.ForeignKey(Tool, models.CASCADE, related_name="definitions")
    body = VerbatimJSONField()

    def __str__(self) -> str:
        return f"{self.tool} as of {self.created_at:%Y-%m-%d %H:%M}"
