from datetime import timedelta
from typing import Any

from django import forms

from genui.dialects.design_systems import SHIPPED, DesignSystemError, load_design_system, read_design_system
from genui.spec.text import as_text
from studio.models import Endpoint
from studio.web.forms.fields import CODE, AccentField, WordsField

OWN = "own"


class _Lines(WordsField):
    """A list, with one item on each line."""

    def __init__(self, *, placeholder: str, **options: Any) -> None:
        widget = forms.Textarea(CODE | {"rows": 2, "placeholder": placeholder})
        super().__init__(required=False, max_length=4000, widget=widget, **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value


class NewEndpointForm(forms.Form):
    slug = forms.CharField(label="Name", max_length=40, widget=forms.TextInput(CODE | {"placeholder": "support"}))


class EndpointForm(forms.Form):
    access = forms.ChoiceField(
        label="Access",
        help_text="With OAuth, members of the team sign in from their client. Open means anyone who has the URL.",
    )
    policy = forms.ChoiceField(label="Versions to serve", choices=Endpoint.Policy.choices)
    dialect = forms.ChoiceField(
        required=False,
        choices=Endpoint.Dialect.choices,
        help_text="How views reach the client. MCP Apps serves Claude, ChatGPT and VS Code alike.",
    )
    design_system = forms.ChoiceField(
        required=False,
        choices=[*SHIPPED.items(), (OWN, "Custom")],
        help_text="The elements that the client can render.",
    )
    own_design_system = forms.CharField(
        label="Custom manifest and mapping",
        required=False,
        help_text="JSON, with version, elements and mapping. The Nimbus manifest is a starting point.",
        widget=forms.Textarea(CODE | {"rows": 14}),
    )
    accent = AccentField(help_text="For this endpoint's views. Leave it empty to use the team's.")
    offers_builder_tools = forms.BooleanField(
        label="Builder tools",
        required=False,
        help_text="Lets the host's model show its own data as a product card, a form, a table or a chart.",
    )
    image_domains = _Lines(
        label="Allowed image domains",
        help_text="For product cards, Remote DOM and A2UI. These domains see each viewer's IP address.",
        placeholder="images.example.com",
    )
    widget_domains = _Lines(
        label="Allowed widget domains",
        help_text="For the scripts, styles and images of trusted servers' own MCP-UI widgets.",
        placeholder="cdn.example.com",
    )
    takes_new_tools = forms.BooleanField(
        label="Add new tools automatically",
        required=False,
        help_text="The team's new tools and servers are added to this endpoint, with their resources and prompts.",
    )
    holds_changes = forms.BooleanField(
        label="Hold back definitions under the latest policy too",
        required=False,
        help_text="New and changed definitions wait for a reviewer, as they always do with approved versions only.",
    )
    street_tiles = forms.BooleanField(
        required=False,
        help_text="Maps load tiles from OpenStreetMap, which sees each user's IP address and the area they look at.",
    )
    generates_on_demand = forms.BooleanField(
        label="Generate on demand",
        required=False,
        help_text="The first time a client reads a view that no model has written, the team's model is asked for one.",
    )
    offers_ui_tools = forms.BooleanField(
        label="Edit views from a chat",
        required=False,
        help_text="Adds the _ui_* tools, with which an editor's own agent writes views. They need no model key.",
    )
    requests_per_minute = forms.IntegerField(
        label="Requests per minute",
        required=False,
        min_value=1,
        max_value=10_000_000,
        help_text="The rate limit for each caller. Leave empty for no limit.",
    )
    allowed_origins = _Lines(
        label="Allowed origins (CORS)",
        help_text="One origin on each line. Only a client that runs in a browser needs this.",
        placeholder="https://app.example.com",
    )

    def __init__(self, data: Any, endpoint: Endpoint) -> None:
        stored = {name: getattr(endpoint, name, None) for name in self.base_fields}
        system = endpoint.design_system or load_design_system("basic")
        stored["design_system"] = choice = next((name for name in SHIPPED if load_design_system(name) == system), OWN)
        stored["own_design_system"] = as_text(system if choice == OWN else load_design_system("nimbus"))
        super().__init__(data, initial=stored)
        access: Any = self.fields["access"]
        # Loopback access is offered only where `wrap` has set it.
        access.choices = [
            each for each in Endpoint.Access.choices if each[0] in (endpoint.access, "token", "oauth", "open")
        ]

    def clean(self) -> dict[str, Any]:
        """Gives settings as `configure_endpoint` takes them. A choice that was not sent stays as it is."""
        wanted = self.cleaned_data
        text, choice = wanted.pop("own_design_system", ""), wanted.pop("design_system", "")
        if not wanted.get("dialect"):
            wanted.pop("dialect", None)
        if choice and wanted.get("dialect") == Endpoint.Dialect.REMOTE_DOM:
            try:
                wanted["design_system"] = read_design_system(text) if choice == OWN else load_design_system(choice)
            except DesignSystemError as error:
                self.add_error("own_design_system", forms.ValidationError(str(error).splitlines()))
        return wanted


class TokenForm(forms.Form):
    name = forms.CharField(
        label="Token name",
        max_length=80,
        widget=forms.TextInput(attrs={"placeholder": "Who or what will use it", "autocomplete": "off"}),
    )
    scope = forms.ChoiceField(
        label="Permissions",
        required=False,
        choices=[("", "Call every tool"), ("read", "Call read-only tools"), ("edit", "Call tools and edit views")],
    )
    may_chat = forms.BooleanField(label="Allow agent access", required=False)
    lifetime = forms.TypedChoiceField(
        label="Expires",
        required=False,
        initial="90",
        choices=[("1", "In a day"), ("30", "In 30 days"), ("90", "In 90 days"), ("365", "In a year"), ("", "Never")],
        coerce=lambda days: timedelta(days=int(days)),
        empty_value=None,
    )


class PeriodForm(forms.Form):
    hours = forms.TypedChoiceField(
        label="Period",
        choices=[(1, "The last hour"), (24, "The last day"), (168, "The last week"), (720, "The last 30 days")],
        coerce=int,
    )
