import re
from collections.abc import Iterable

from django import forms
from django.db.models import BigIntegerField

from genui.spec.text import line_of
from studio.actions.generations import MAX_INSTRUCTION_LENGTH
from studio.actions.reviews import MAX_COMMENT_LENGTH
from studio.models import Standing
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
    spec = JSONObjectField(strip=False, widget=forms.Textarea(attrs=CODE | {"rows": 18, "wrap": "off"}))
    note = forms.CharField(required=False, max_length=200, help_text="Optional. It appears in the history.")
    seen_latest_id = SeenVersionField()

    def add_faults(self, faults: Iterable[str]) -> None:
        """One that begins with a pointer into the spec gets that value's line in front."""
        for fault in faults:
            pointer = re.match(r"/[^\s:,]*", fault)
            self.add_error("spec", f"Line {line_of(self.data['spec'], pointer[0])}, {fault}" if pointer else fault)


class DecisionForm(forms.Form):
    digest = forms.CharField(widget=forms.HiddenInput)
    seen_approved_id = SeenVersionField()
    seen_state = forms.ChoiceField(required=False, choices=Standing.State.choices, widget=forms.HiddenInput)
    comment = forms.CharField(required=False, max_length=MAX_COMMENT_LENGTH, widget=forms.Textarea({"rows": 3}))


class LatestForm(forms.Form):
    seen_latest_id = SeenVersionField()
