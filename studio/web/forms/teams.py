import re
from typing import Any

from django import forms
from django.core.validators import DomainNameValidator

from studio.upstream.target import InvalidTargetError, parse_url
from studio.web.forms.fields import CODE, AccentField


class NewTeamForm(forms.Form):
    name = forms.CharField(label="Team name", max_length=80)


class TeamForm(NewTeamForm):
    accent = AccentField(
        help_text="For the links, main buttons and bars of views. It is made lighter or darker where it would be hard "
        "to read. Leave it empty to follow the host."
    )
    requires_second_person = forms.BooleanField(
        label="Require a second person to approve",
        required=False,
        help_text="Nobody may approve a version that they made, or that builds on unapproved work of theirs.",
    )
    caller_domains = forms.CharField(
        label="Allowed e-mail domains",
        required=False,
        max_length=2000,
        help_text="People who use single sign-on with a verified address in these domains join as callers.",
        widget=forms.TextInput(attrs=CODE | {"placeholder": "example.com, example.org"}),
    )

    def clean_caller_domains(self) -> list[str]:
        domains = [
            word.removeprefix("@") for word in re.findall(r"[^\s,;]+", self.cleaned_data["caller_domains"].lower())
        ]
        for domain in domains:
            DomainNameValidator(message="%(value)s is not a domain, such as example.com.")(domain)
        return list(dict.fromkeys(domains))


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook URL",
        max_length=2000,
        help_text="Stored encrypted, and never shown again.",
        widget=forms.TextInput(attrs=CODE | {"placeholder": "https://hooks.slack.com/services/…"}),
    )

    def clean_url(self) -> str:
        try:
            return parse_url(self.cleaned_data["url"])
        except InvalidTargetError:
            raise forms.ValidationError("This must start with https:// or http://, and hold no password.") from None


class AuditFilter(forms.Form):
    actor = forms.ChoiceField(label="Actor", required=False)
    action = forms.ChoiceField(label="Action", required=False)
    subject = forms.CharField(label="Target", required=False, max_length=200)
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="Until", required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, data: Any, *, actors: list[str], actions: list[str]) -> None:
        super().__init__(data)
        for name, blank, values in [("actor", "Anyone", actors), ("action", "Any action", actions)]:
            field: Any = self.fields[name]
            field.choices = [("", blank), *((value, value) for value in values)]
