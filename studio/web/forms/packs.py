from typing import Any

from django import forms

from genui.packs.validation import MAX_TEXT_BYTES
from studio.models import Pack
from studio.web.forms.fields import CODE
from studio.web.forms.versions import SeenVersionField


class UploadForm(forms.Form):
    file = forms.FileField(label="Manifest", required=False, widget=forms.FileInput({"accept": ".json"}))
    text = forms.CharField(
        label="Or paste the manifest",
        required=False,
        strip=False,
        widget=forms.Textarea(CODE | {"rows": 8, "wrap": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not self.errors and bool(file) == bool(text.strip()):
            raise forms.ValidationError("Either choose a file or paste a manifest.")
        return {"manifest": file.read(MAX_TEXT_BYTES + 1) if file else text}


class DecisionForm(forms.Form):
    """The state that the reviewer's page showed, which detects a stale page."""

    digest = forms.CharField(max_length=64)
    seen_state = forms.ChoiceField(required=False, choices=Pack.State.choices)
    seen_approved_id = SeenVersionField()
