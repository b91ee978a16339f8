from datetime import timedelta
from typing import Any

from django import forms

from studio.models import Endpoint
from studio.web.forms.fields import CODE


class NewEndpointForm(forms.Form):
    slug = forms.CharField(label="Name", max_length=40, widget=forms.TextInput(CODE | {"placeholder": "support"}))


class EndpointForm(forms.Form):
    access = forms.ChoiceField(
        label="Who may call",
        help_text="With OAuth, members of the team sign in from their client. Open means anyone who has the URL.",
    )
    policy = forms.ChoiceField(label="Serve", choices=Endpoint.Policy.choices)
    takes_new_tools = forms.BooleanField(
        label="Take new tools",
        required=False,
        help_text="A tool or server that is new to the team joins by itself, with its resources and prompts.",
    )
    holds_changes = forms.BooleanField(
        label="Hold back changed definitions",
        required=False,
        help_text="Clients keep the old description and schema of a tool until a reviewer accepts the new one.",
    )
    street_tiles = forms.BooleanField(
        required=False,
        help_text="Maps load tiles from OpenStreetMap, which then sees each user's address and the area they look at.",
    )
    generates_on_demand = forms.BooleanField(
        label="Generate on demand",
        required=False,
        help_text="The first time a client reads a view that no model has written, the team's model is asked for one.",
    )
    offers_ui_tools = forms.BooleanField(
        label="Refine from the chat",
        required=False,
        help_text="Adds the _ui_* tools, for editors who sign in and for tokens that may edit.",
    )
    requests_per_minute = forms.IntegerField(
        label="Requests a minute",
        required=False,
        min_value=1,
        max_value=10_000_000,
        help_text="For each caller. Empty is no limit.",
    )
    allowed_origins = forms.CharField(
        label="Web pages that may call it",
        required=False,
        max_length=4000,
        help_text="One origin on each line. Only a client that runs in a browser needs this.",
        widget=forms.Textarea(CODE | {"rows": 2, "placeholder": "https://app.example.com"}),
    )

    def __init__(self, data: Any, endpoint: Endpoint) -> None:
        stored = {name: getattr(endpoint, name) for name in self.base_fields}
        super().__init__(data, initial=stored | {"allowed_origins": "\n".join(endpoint.allowed_origins)})
        access: Any = self.fields["access"]
        # That one is `wrap`'s.
        access.choices = [
            each for each in Endpoint.Access.choices if each[0] in (endpoint.access, "token", "oauth", "open")
        ]

    def clean_allowed_origins(self) -> list[str]:
        return str(self.cleaned_data["allowed_origins"]).replace(",", " ").split()


class TokenForm(forms.Form):
    name = forms.CharField(
        label="Token name",
        max_length=80,
        widget=forms.TextInput(attrs={"placeholder": "Who or what will use it", "autocomplete": "off"}),
    )
    scope = forms.ChoiceField(
        label="May",
        required=False,
        choices=[("", "Call every tool"), ("read", "Call read-only tools"), ("edit", "Also edit views, as you")],
    )
    may_chat = forms.BooleanField(label="May use the agent", required=False)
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
