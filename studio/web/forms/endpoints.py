from django import forms

from studio.models import Endpoint


class EndpointForm(forms.Form):
    policy = forms.ChoiceField(label="Serve", choices=Endpoint.Policy.choices)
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
        help_text="Adds the _ui_* tools, for tokens that may edit.",
    )


class TokenForm(forms.Form):
    name = forms.CharField(
        label="Token name",
        max_length=80,
        widget=forms.TextInput(attrs={"placeholder": "Who or what will use it", "autocomplete": "off"}),
    )
    may_edit = forms.BooleanField(label="May edit views, in your name", required=False)
