from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django import forms

from genui.components.query import MAX_QUERIES
from studio.actions import apps
from studio.actions.errors import RefusedError
from studio.models import Server, Team, Tool
from studio.queries.apps import queryable_tools_of
from studio.web.forms.fields import CODE


class DescriptionForm(forms.Form):
    description = forms.CharField(
        max_length=apps.MAX_DESCRIPTION_LENGTH,
        help_text="A model reads this to decide when to open the app.",
        widget=forms.Textarea({"rows": 3, "placeholder": "Shows the open issues and this week's sales."}),
    )


class NewAppForm(DescriptionForm):
    name = forms.CharField(
        help_text="Endpoints list the app as a tool of this name. Use letters, digits, hyphens and underscores.",
        widget=forms.TextInput(CODE | {"placeholder": "morning_check", "autofocus": True}),
    )
    tools = forms.MultipleChoiceField(
        required=False, error_messages={"invalid_choice": "A tool that you chose is gone, or is no longer read-only."}
    )

    def __init__(self, data: Any, team: Team) -> None:
        super().__init__(data)
        self._team = team
        self._offered = {str(tool.uid): tool for tool in queryable_tools_of(team)}
        field: Any = self.fields["tools"]
        field.choices = [(uid, tool.name) for uid, tool in self._offered.items()]

    def groups(self) -> Iterator[tuple[Server, list[tuple[Tool, bool]]]]:
        """Each server with its tools that can be chosen, and whether each is ticked."""
        ticked = self["tools"].value() or ()
        for server, tools in groupby(self._offered.values(), lambda tool: tool.server):
            yield server, [(tool, str(tool.uid) in ticked) for tool in tools]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        try:
            apps.require_free_name(self._team, name)
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return name

    def clean_tools(self) -> list[Tool]:
        tools = [tool for uid, tool in self._offered.items() if uid in self.cleaned_data["tools"]]
        if len(tools) > MAX_QUERIES:
            raise forms.ValidationError(f"An app has at most {MAX_QUERIES} queries, and you chose {len(tools)} tools.")
        return tools
