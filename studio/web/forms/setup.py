from typing import Any

from django import forms
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.password_validation import validate_password

from studio.models import User


class SetupForm(forms.Form):
    username = UsernameField(max_length=150, validators=[User.username_validator])
    password = forms.CharField(
        strip=False,
        help_text="At least 8 characters, and not a common one.",
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    team_name = forms.CharField(max_length=80, help_text="It owns the servers, views and endpoints.")

    def clean_username(self) -> Any:
        if User.objects.filter(username__iexact=self.cleaned_data["username"]).exists():
            raise forms.ValidationError("That username is taken.")
        return self.cleaned_data["username"]

    def clean_password(self) -> Any:
        validate_password(self.cleaned_data["password"], User(username=self.cleaned_data.get("username", "")))
        return self.cleaned_data["password"]
