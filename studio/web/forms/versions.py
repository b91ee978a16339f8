from django import forms
from django.db.models import BigIntegerField

from studio.actions.generations import MAX_INSTRUCTION_LENGTH
from studio.web.forms.fields import CODE, JSONObjectField


class SeenVersionField(forms.IntegerField):
    """The version that a pointer named when the page was drawn, if any."""

    def __init__(self) -> None:
        super().__init__(required=False, min_value=1, max_value=BigIntegerField.MAX_BIGINT, widget=forms.HiddenInput)


class RefineForm(forms.Form):
    instruction = forms.CharField(
        label="What should change?",
        max_length=MAX_INSTRUCTION_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3, "placeholder": "Put the total on top, and sort by date"}),
    )


class EditForm(forms.Form):
    spec = JSONObjectField(widget=forms.Textarea(attrs=CODE | {"rows": 18, "wrap": "off"}))
    note = forms.CharField(required=False, max_length=200, help_text="Optional. It appears in the history.")
    seen_latest_id = SeenVersionField()


class DecisionForm(forms.Form):
    digest = forms.CharField()
    seen_approved_id = SeenVersionField()


class LatestForm(forms.Form):
    seen_latest_id = SeenVersionField()
