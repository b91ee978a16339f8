import re
from collections.abc import Iterable

from django import forms
from django.db.models import BigIntegerField

from genui.components.widget import DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS
from genui.spec.text import line_of
from genui.spec.validation import MAX_WIDGET_BYTES
from studio.actions.generations import MAX_INSTRUCTION_LENGTH
from studio.actions.reviews import MAX_COMMENT_LENGTH
from studio.models import Standing
from studio.web.forms.fields import CODE, JSONObjectField, WordsField


class SeenVersionField(forms.IntegerField):
    """The id of the approved or latest version when the page was rendered, which detects a stale page."""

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
        """Adds errors to the spec. An error that starts with a JSON pointer gets that value's line number."""
        for fault in faults:
            pointer = re.match(r"/[^\s:,]*", fault)
            self.add_error("spec", f"Line {line_of(self.data['spec'], pointer[0])}, {fault}" if pointer else fault)


class WidgetForm(forms.Form):
    file = forms.FileField(
        widget=forms.FileInput({"accept": ".html,.htm,.json"}),
        help_text=f"An HTML file, or an MCP-UI resource or tool result as JSON. At most {MAX_WIDGET_BYTES:,} bytes.",
    )
    domains = WordsField(
        required=False,
        widget=forms.TextInput(CODE | {"placeholder": "https://cdn.example.com"}),
        help_text="The only origins that the widget can load scripts, styles, images or fonts from.",
    )
    tools = WordsField(
        label="Other allowed tools",
        required=False,
        widget=forms.TextInput(CODE),
        help_text="The widget can call only these tools, and the tools that its code names after toolName.",
    )
    timeout_seconds = forms.IntegerField(
        label="Timeout in seconds",
        required=False,
        min_value=1,
        max_value=MAX_TIMEOUT_SECONDS,
        widget=forms.NumberInput({"placeholder": DEFAULT_TIMEOUT_SECONDS}),
        help_text="How long the widget waits for the host to answer.",
    )
    seen_latest_id = SeenVersionField()


class DecisionForm(forms.Form):
    digest = forms.CharField(widget=forms.HiddenInput)
    seen_approved_id = SeenVersionField()
    seen_state = forms.ChoiceField(required=False, choices=Standing.State.choices, widget=forms.HiddenInput)
    comment = forms.CharField(required=False, max_length=MAX_COMMENT_LENGTH, widget=forms.Textarea({"rows": 3}))


class LatestForm(forms.Form):
    seen_latest_id = SeenVersionField()
