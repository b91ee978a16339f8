from django.conf import settings
from django.db import models
from django.urls import reverse

from studio.models.fields import VerbatimJSONField
from studio.models.server import Server
from studio.models.team import Team
from studio.models.tool import Tool
from studio.upstream.listing import MAX_NAME_LENGTH, Json


class Endpoint(models.Model):
    class Access(models.TextChoices):
        TOKEN = "token", "Tokens"
        OAUTH = "oauth", "OAuth sign-in, and tokens"
        OPEN = "open", "Open to anyone"
        LOOPBACK = "loopback", "This machine, and tokens"

    class Policy(models.TextChoices):
        """Whether the endpoint serves each tool's `approved` or its `latest` version."""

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
        default=dict, blank=True, help_text="The elements for Remote DOM. Empty means the basic library."
    )
    accent = models.CharField(max_length=7, blank=True, editable=False, help_text="Replaces the team's accent colour.")
    offers_builder_tools = models.BooleanField(default=False, help_text="Whether to offer tools such as createChart.")
    image_domains = models.JSONField(default=list, blank=True, help_text="Origins that images may load from.")
    widget_domains = models.JSONField(default=list, blank=True, help_text="Origins that widgets may load from.")
    street_tiles = models.BooleanField(default=False, help_text="Whether maps load tiles from OpenStreetMap.")
    generates_on_demand = models.BooleanField(
        default=False, help_text="Whether the first read of a tool's view asks the model for a better one."
    )
    offers_ui_tools = models.BooleanField(default=False, help_text="Whether callers who may edit get the _ui_* tools.")
    takes_new_tools = models.BooleanField(default=True, help_text="Whether new tools are added automatically.")
    holds_changes = models.BooleanField(default=False, help_text="Whether changes are held under `latest` too.")
    keeps_names = models.BooleanField(default=False, help_text="Whether to keep names that some hosts refuse.")
    shared_servers = models.ManyToManyField(
        Server, blank=True, related_name="+", help_text="The servers whose resources and prompts are served."
    )
    allowed_origins = models.JSONField(default=list, blank=True, help_text="Origins that may call it from a browser.")
    requests_per_minute = models.PositiveIntegerField(
        null=True, blank=True, default=3000, help_text="Per caller and web process. Empty means no limit."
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
    def needs_acceptance(self) -> bool:
        """Whether the endpoint passes on only the definitions that a reviewer has accepted."""
        return self.policy == self.Policy.APPROVED or self.holds_changes

    @property
    def address(self) -> str:
        """The "team/endpoint" that follows /mcp/ in the endpoint's URL."""
        return f"{self.team.slug}/{self.slug}"

    @property
    def shown_accent(self) -> str:
        """The accent colour of the endpoint's views: its own, or else the team's."""
        return self.accent or self.team.accent


class EndpointTool(models.Model):
    """A tool's settings on one endpoint. An excluded tool keeps its row, so its settings and view URIs survive."""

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
    description = models.TextField(blank=True, help_text="Replaces the server's description.")
    fixed_arguments = VerbatimJSONField(default=dict, blank=True)
    hidden_arguments = VerbatimJSONField(default=list, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, blank=True)
    view = models.CharField(max_length=10, choices=View, blank=True)
    pinned = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="pins")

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
        return self.is_included and self.tool.is_offered and not self.is_withheld

    @property
    def is_withheld(self) -> bool:
        """Whether the endpoint leaves the tool out because no definition of it was ever accepted."""
        return not self.tool.accepted and self.endpoint.needs_acceptance

    @property
    def is_change_held(self) -> bool:
        """Whether the endpoint lists an earlier definition, because the present one is not accepted."""
        return bool(self.tool.held) and self.endpoint.needs_acceptance

    @property
    def lost_arguments(self) -> list[str]:
        """The fixed arguments that the tool no longer has. If one was renamed, callers could now set it."""
        return [
            name
            for name in self.fixed_arguments
            if name not in (self.tool.definition["inputSchema"].get("properties") or {})
        ]

    @property
    def accepted_definition(self) -> Json:
        definition: Json = self.tool.held if self.is_change_held else self.tool.definition
        return definition

    def without_withheld(self, arguments: Json) -> Json:
        """A caller's arguments without those that the endpoint fixes or hides."""
        withheld = {*self.fixed_arguments, *self.hidden_arguments}
        return {name: value for name, value in arguments.items() if name not in withheld}

    def could_send(self, arguments: Json) -> bool:
        """Whether the upstream could get these arguments from a call through the endpoint."""
        return bool(arguments == self.without_withheld(arguments) | self.fixed_arguments)


class RetiredTool(models.Model):
    """A tool of a removed server. The row lets the endpoint answer a host that still reads the tool's view."""

    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="retired_tools")
    uid = models.UUIDField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class AccessToken(models.Model):
    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=80)
    hint = models.CharField(max_length=16, help_text="The token's first characters, to recognize it by.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    may_edit = models.BooleanField(default=False, help_text="Whether the token may edit views, as its creator.")
    may_chat = models.BooleanField(default=False, help_text="Whether the token may use the agent and the model.")
    is_read_only = models.BooleanField(default=False, help_text="Whether the token gets only read-only tools.")
    expires_at = models.DateTimeField(null=True, blank=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
