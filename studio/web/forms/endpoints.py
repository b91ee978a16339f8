from django import forms

from studio.models import Endpoint


class EndpointForm(forms.Form):
    policy = forms.ChoiceField(label="Serve", choices=Endpoint.Policy.choices)
    street_tiles = forms.BooleanField(
        required=False,
        help_text="Maps load tiles from OpenStreetMap, which then sees each user's address and the area they look at.",
    )


class TokenForm(forms.Form):
    name = forms.CharField(
        label="Token name",
        max_length=80,
        widget=forms.TextInput(attrs={"placeholder": "Who or what will use it", "autocomplete": "off"}),
    )
