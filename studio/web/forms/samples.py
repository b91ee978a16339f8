import re
from typing import Any

from django import forms

from genui.spec.text import as_text
from studio.models import Sample, Tool
from studio.upstream.listing import Json
from studio.web.forms.fields import CODE, JSONObjectField

_WHOLE_RESULT = re.compile(r'\s*\{\s*"(content"\s*:\s*\[|structuredContent"|_meta")')


class CallForm(forms.Form):
    name = forms.CharField(strip=False)
    arguments = JSONObjectField()


class SampleForm(forms.Form):
    name = forms.CharField(required=False, max_length=80)
    arguments = JSONObjectField()
    result = JSONObjectField()


class WrittenSampleForm(forms.Form):
    """A sample that a person pastes. It accepts a tool's plain output as well as a whole MCP result."""

    name = forms.CharField(required=False, max_length=80, help_text="Optional.")
    arguments = JSONObjectField(initial="{}", widget=forms.Textarea(CODE | {"rows": 3}))
    result = forms.CharField(
        strip=False,
        widget=forms.Textarea(CODE | {"rows": 16, "wrap": "off"}),
        help_text="What the tool returns, such as JSON, CSV or text, or a whole MCP result with its content list.",
    )

    def __init__(self, data: Any, *, tool: Tool, sample: Sample | None) -> None:
        super().__init__(data, initial=_written(sample) if sample else None)
        self._tool = tool

    def clean_result(self) -> Json:
        text = self.cleaned_data["result"].replace("\r\n", "\n")
        try:
            value: Json = JSONObjectField().clean(text)
        except forms.ValidationError:
            if _WHOLE_RESULT.match(text):  # A typo in a whole result must not turn it into plain text.
                raise
            value = {}
        if "jsonrpc" in value and isinstance(value.get("result"), dict):
            value = value["result"]
        if _is_result(value):
            return value
        structured = {"structuredContent": value} if value and self._tool.definition.get("outputSchema") else {}
        return {"content": [{"type": "text", "text": text}], **structured}


def _is_result(value: Json) -> bool:
    blocks = value.get("content")
    if not isinstance(blocks, list):
        return blocks is None and "structuredContent" in value
    is_own = value.keys() <= {"content", "structuredContent", "isError", "resultType", "_meta"}
    return is_own and all(isinstance(block, dict) and "type" in block for block in blocks)


def _written(sample: Sample) -> dict[str, str]:
    """The form's initial values. A result that holds only text is edited as that text."""
    result = as_text(sample.result)
    match sample.result.get("content"):
        case [{"type": "text", "text": str(text)}] if not (
            sample.result.keys() & {"structuredContent", "_meta"}
            or sample.result.get("isError")
            or _WHOLE_RESULT.match(text)
        ):
            result = text
    return {"name": sample.name, "arguments": as_text(sample.arguments).rstrip(), "result": result}
