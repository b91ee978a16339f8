from django import forms

from studio.web.forms.fields import CODE, JSONObjectField


class RefineForm(forms.Form):
    instruction = forms.CharField(
        label="What should change?",
        max_length=4000,
        widget=forms.Textarea(attrs={"rows": 3, "placeholder": "Put the total on top, and sort by date"}),
    )


class EditForm(forms.Form):
    spec = JSONObjectField(widget=forms.Textarea(attrs=CODE | {"rows": 18, "wrap": "off"}))
    note = forms.CharField(required=False, max_length=200, help_text="Optional. It appears in the history.")
    seen_latest_id = forms.IntegerField(required=False, widget=forms.HiddenInput)


class DecisionForm(forms.Form):
    digest = forms.CharField()
    seen_approved_id = forms.IntegerField(required=False)
