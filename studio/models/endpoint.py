from django.conf import settings
from django.db import models
from django.urls import reverse

from genui.definitions import is_read_only
from studio.models.fields import VerbatimJSONField
from studio.models.server import Server
from studio.models.team import Team
from studio.models.tool import Tool, ToolDefinition
from studio.upstream.listing import MAX_NAME_LENGTH, Json


class Endpoint(models.Model):
    class Access(models.TextChoices):
        TOKEN = "token", "Tokens"
        OAUTH = "oauth", "OAuth sign-in, and tokens"
        OPEN = "open", "Open to anyone"
        LOOPBACK = "loopback", "Open on loopback"

    class Policy(models.TextChoices):
        """Which of a tool's pointers the endpoint follows."""

        APPROVED = "approved", "Approved versions only"
        LATEST = "latest", "The latest version, without review"

    class Dialect(models.TextChoices):
        MCP_APPS = "mcp-apps", "MCP Apps"
        OPENAI = "openai", "OpenAI Apps SDK"
        MCP_UI = "mcp-ui", "MCP-UI"
        REMOTE_DOM = "remote-dom", "Remote DOM"
        A2UI = "a2ui", "A2UI v0.9"
        A2UI_0_8 = "a2ui-v0.8", "A2UI v0.8"

    team = models.ForeignKey(Team, models.CASCADE, related_name="endpoints")
    slug = models.SlugField()
    access = models.CharField(max_length=20, choices=Access, default=Access.TOKEN)
    policy = models.CharField(max_length=20, choices=Policy, default=Policy.APPROVED)
    dialect = models.CharField(max_length=20, choices=Dialect, default=Dialect.MCP_APPS)
    design_system = VerbatimJSONField(
        default=dict, blank=True, help_text="The elements that Remote DOM uses. Empty is the basic library."
    )
    offers_builder_tools = models.BooleanField(default=False, help_text="Whether it has createChart and the like.")
    image_domains = models.JSONField(default=list, blank=True, help_text="Origins that images may load from.")
    widget_domains = models.JSONField(default=list, blank=True, help_text="Origins that widgets may load from.")
    street_tiles = models.BooleanField(default=False, help_text="Whether maps load tiles from OpenStreetMap.")
    generates_on_demand = models.BooleanField(
        default=False, help_text="Whether the first read of a tool's view asks the model for a better one."
    )
    offers_ui_tools = models.BooleanField(default=False, help_text="Whether callers who may edit get the _ui_* tools.")
    takes_new_tools = models.BooleanField(default=True, help_text="Whether new tools and servers join by themselves.")
    holds_changes = models.BooleanField(default=False, help_text="Whether a changed definition waits to be accepted.")
    keeps_names = models.BooleanField(default=False, help_text="Whether names stay that some hosts would refuse.")
    shared_servers = models.ManyToManyField(
        Server, blank=True, related_name="+", help_text="Those whose resources and prompts it serves."
    )
    allowed_origins = models.JSONField(default=list, blank=True, help_text="Web pages that may call it.")
    requests_per_minute = models.PositiveIntegerField(
        null=True, blank=True, default=3000, help_text="For each caller, in each web process. Empty is no limit."
    )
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
    """A tool as an endpoint serves it. One that is taken off keeps its row, and with it its settings and its view."""

    class Visibility(models.TextChoices):
        UPSTREAM = "", "As the server says"
        BOTH = "both", "The model and views"
        MODEL = "model", "The model only"
        APP = "app", "Views only"

    class View(models.TextChoices):
        AUTOMATIC = "", "A trusted server's own, or else the studio's"
        OURS = "ours", "Always the studio's"
        OFF = "off", "None"

    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="entries")
    tool = models.ForeignKey(Tool, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=MAX_NAME_LENGTH, help_text="Stored, so that later tools never change it.")
    former_names = models.JSONField(default=list, blank=True)
    is_included = models.BooleanField(default=True)
    description = models.TextField(blank=True, help_text="In the place of the server's.")
    fixed_arguments = VerbatimJSONField(default=dict, blank=True)
    hidden_arguments = VerbatimJSONField(default=list, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, blank=True)
    view = models.CharField(max_length=10, choices=View, blank=True)
    pinned = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="pins")
    held = models.ForeignKey(
        ToolDefinition,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="What it lists until someone accepts the tool's change.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["endpoint", "tool"], name="tool_once_per_endpoint"),
            models.UniqueConstraint(
                fields=["endpoint", "name"], condition=models.Q(is_included=True), name="tool_name_unique_in_endpoint"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("endpoint-tool", args=[self.endpoint.team.slug, self.endpoint.slug, self.tool.uid])

    @property
    def is_listed(self) -> bool:
        return self.is_included and self.tool.is_offered

    @property
    def lost_arguments(self) -> list[str]:
        """Fixed ones that the tool no longer has. Under a new name, they would be the caller's to set."""
        return [
            name
            for name in self.fixed_arguments
            if name not in (self.tool.definition["inputSchema"].get("properties") or {})
        ]

    @property
    def accepted_definition(self) -> Json:
        definition: Json = self.held.body if self.held else self.tool.definition
        return definition

    @property
    def is_read_only(self) -> bool:
        """Both the server's definition and the accepted one must say so, since a held change may be either."""
        return self.tool.is_read_only and is_read_only(self.accepted_definition)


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
    may_chat = models.BooleanField(default=False, help_text="Whether it may use the agent, and so the team's model.")
    is_read_only = models.BooleanField(default=False, help_text="Whether it gets only tools marked as read-only.")
    expires_at = models.DateTimeField(null=True, blank=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
