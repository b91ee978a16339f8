from typing import Any

from django import forms
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.password_validation import validate_password

from studio.models import Role, User

USERNAME_TAKEN = "That username is taken."


class AddressField(forms.EmailField):
    def __init__(self) -> None:
        super().__init__(
            label="E-mail address",
            required=False,
            max_length=254,
            help_text="Optional. It lets you reset your password.",
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()  # django-allauth looks addresses up in lower case.


class NewAccountForm(forms.Form):
    username = UsernameField(max_length=150, validators=[User.username_validator])
    password = forms.CharField(
        strip=False,
        help_text="At least 8 characters, and not a common one.",
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    email = AddressField()

    def clean_username(self) -> Any:
        if User.objects.filter(username__iexact=self.cleaned_data["username"]).exists():
            raise forms.ValidationError(USERNAME_TAKEN)
        return self.cleaned_data["username"]

    def clean_password(self) -> Any:
        validate_password(self.cleaned_data["password"], User(username=self.cleaned_data.get("username", "")))
        return self.cleaned_data["password"]


class SetupForm(NewAccountForm):
    team_name = forms.CharField(max_length=80, help_text="A team owns servers, views and endpoints.")


class EmailForm(forms.Form):
    email = AddressField()
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
    )

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data, initial={"email": user.email})
        self._user = user

    def clean_password(self) -> None:
        """Requires the password, or anyone with an open session could redirect the password reset."""
        if not self._user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=lambda value: Role(int(value)), initial=Role.EDITOR)


class InvitationForm(RoleForm):
    invitee = forms.CharField(
        label="Invitee",
        max_length=150,
        widget=forms.TextInput(attrs={"placeholder": "Name or e-mail address", "autocomplete": "off"}),
    )
