import json
from typing import Any

from django import forms

from studio.actions.curation import Curation
from studio.models import EndpointTool, Version
from studio.queries.tools import history_of
from studio.upstream.listing import MAX_NAME_LENGTH
from studio.web.forms.fields import CODE, JSONObjectField

_TREATMENTS = [("", "Set by the caller"), ("fixed", "Fixed"), ("hidden", "Hidden")]


class VersionField(forms.ModelChoiceField[Version]):
    def label_from_instance(self, obj: Version) -> str:
        return f"Version {obj.number} ({obj.standing.get_state_display().lower()})"


class CurationForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, widget=forms.TextInput(CODE))
    description = forms.CharField(
        required=False,
        max_length=8000,
        help_text="Leave empty to use the server's description.",
        widget=forms.Textarea({"rows": 3}),
    )
    visibility = forms.ChoiceField(
        label="Visible to",
        required=False,
        choices=EndpointTool.Visibility.choices,
        help_text="Hosts enforce this. To block every caller, exclude the tool from the endpoint.",
    )
    view = forms.ChoiceField(required=False, choices=EndpointTool.View.choices)
    pinned = VersionField(
        None,
        label="Version",
        required=False,
        empty_label="Follow the endpoint's policy",
        help_text="A pinned version is still served after another version is approved.",
    )

    def __init__(self, data: Any, entry: EndpointTool) -> None:
        super().__init__(data, initial={name: getattr(entry, name) for name in self.base_fields})
        self.about = [self[name] for name in self.base_fields]
        pinned: Any = self.fields["pinned"]
        pinned.queryset = history_of(entry.tool).defer("spec")
        self.fields["description"].widget.attrs["placeholder"] = entry.tool.description[:500]
        self._schemas = entry.accepted_definition["inputSchema"].get("properties") or {}
        self.arguments = []
        for name in self._schemas:
            treatment = "fixed" if name in entry.fixed_arguments else "hidden" if name in entry.hidden_arguments else ""
            value = entry.fixed_arguments.get(name, "")
            is_written_as_is = name not in entry.fixed_arguments or (self._is_text(name) and isinstance(value, str))
            self.fields[f"how:{name}"] = forms.ChoiceField(
                required=False, choices=_TREATMENTS, initial=treatment, widget=forms.Select({"aria-label": name})
            )
            self.fields[f"value:{name}"] = forms.CharField(
                required=False,
                strip=False,
                initial=value if is_written_as_is else json.dumps(value),
                widget=forms.TextInput(CODE | {"aria-label": f"Value of {name}", "placeholder": "Value, if fixed"}),
            )
            self.arguments.append((name, self[f"how:{name}"], self[f"value:{name}"]))

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        self.curation = Curation(
            name=given["name"],
            description=given["description"].replace("\r\n", "\n"),
            visibility=given["visibility"],
            view=given["view"],
            pinned=given["pinned"],
            fixed_arguments={name: self._value_of(name) for name in self._schemas if given[f"how:{name}"] == "fixed"},
            hidden_arguments=[name for name in self._schemas if given[f"how:{name}"] == "hidden"],
        )

    def _is_text(self, name: str) -> bool:
        return self._types_of(name) == {"string"}

    def _types_of(self, name: str) -> set[str]:
        schema = self._schemas[name] if isinstance(self._schemas[name], dict) else {}
        options = schema["anyOf"] if isinstance(schema.get("anyOf"), list) else [schema]
        return {str(each.get("type")) for each in options if isinstance(each, dict)} - {"null"}

    def _value_of(self, name: str) -> Any:
        text = self.cleaned_data[f"value:{name}"]
        try:
            return text if self._is_text(name) else JSONObjectField().clean(f'{{"value": {text}}}')["value"]
        except forms.ValidationError:
            self.add_error(f"value:{name}", 'Write it as JSON, such as 20, true, "text" or ["a", "b"].')
            return None
