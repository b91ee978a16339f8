from typing import Any

from django import forms
from django.db.models import QuerySet

from studio.models import Server, Team, Tool
from studio.queries.tool_search import ToolState, search_tools


class ToolFilter(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "Name, description or parameter", "autocomplete": "off"}),
    )
    server = forms.ChoiceField(required=False)
    state = forms.ChoiceField(label="Show", required=False, choices=[("", "All tools"), *ToolState.choices])

    def __init__(self, data: Any, team: Team) -> None:
        super().__init__(data)
        server: Any = self.fields["server"]
        server.choices = [("", "All servers"), *Server.with_apps.filter(team=team).values_list("slug", "name")]
        self._team = team

    def matches(self) -> QuerySet[Tool]:
        return search_tools(self._team, **self.cleaned_data) if self.is_valid() else Tool.objects.none()
