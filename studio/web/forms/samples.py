from django import forms

from studio.web.forms.fields import JSONObjectField


class CallForm(forms.Form):
    name = forms.CharField(strip=False)
    arguments = JSONObjectField()


class SampleForm(forms.Form):
    name = forms.CharField(required=False, max_length=80)
    arguments = JSONObjectField()
    result = JSONObjectField()
