from typing import Any

from django import forms

from genui.llm.providers import PROVIDERS, ConfigError, ModelConfig
from studio.models.team import MAX_STYLE_GUIDE_LENGTH
from studio.queries.llm import default_limits
from studio.web.forms.fields import CODE


class ModelForm(forms.Form):
    provider = forms.ChoiceField(choices=[(name, provider.label) for name, provider in PROVIDERS.items()])
    base_url = forms.CharField(label="URL", required=False, max_length=2000, widget=forms.TextInput(CODE))
    api_key = forms.CharField(
        label="API key",
        required=False,
        max_length=8000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="Stored encrypted, and never shown again.",
    )
    forget_key = forms.BooleanField(label="Remove the stored key", required=False)
    name = forms.CharField(label="Model", max_length=200, widget=forms.TextInput(CODE))

    config: ModelConfig
    """Set once the form is valid."""

    def __init__(self, data: Any = None, *, stored: ModelConfig | None, needs_name: bool = True) -> None:
        initial = {"provider": stored.provider, "base_url": stored.base_url, "name": stored.name} if stored else {}
        super().__init__(data, initial=initial)
        self.fields["name"].required = needs_name
        if stored and stored.api_key:
            self.fields["api_key"].widget.attrs["placeholder"] = "Leave empty to keep the stored key"
        self._stored = stored

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        try:
            url = ModelConfig.parse(typed["name"], typed["provider"], typed["base_url"], "").url
            key = typed["api_key"] or self._kept_key(url)
            self.config = ModelConfig.parse(typed["name"], typed["provider"], typed["base_url"], key)
            if not self.config.api_key and PROVIDERS[self.config.provider].needs_key:
                raise ConfigError("api_key", f"{PROVIDERS[self.config.provider].label} needs an API key.")
        except ConfigError as error:
            self.add_error(error.field, str(error))

    def _kept_key(self, url: str) -> str:
        if not (self._stored and self._stored.api_key) or self.cleaned_data["forget_key"]:
            return ""
        if url != self._stored.url:  # An owner could otherwise read the key by sending it to their own server.
            raise ConfigError("api_key", "The stored key is for another URL. Enter a key for this one, or remove it.")
        return self._stored.api_key


class AuthoringForm(forms.Form):
    style_guide = forms.CharField(
        required=False,
        max_length=MAX_STYLE_GUIDE_LENGTH,
        widget=forms.Textarea({"rows": 4, "placeholder": "Show money in euros. Put the newest rows first."}),
        help_text="The model reads this with every request.",
    )
    allows_custom_code = forms.BooleanField(
        label="Allow custom code",
        required=False,
        help_text="Lets views use HTML and scripts. While this is off, no version with custom code is served.",
    )

    def clean_style_guide(self) -> str:
        return str(self.cleaned_data["style_guide"]).replace("\r\n", "\n")


class LimitsForm(forms.Form):
    concurrency = forms.IntegerField(label="Concurrent generations", required=False, min_value=1, max_value=100)
    monthly_tokens = forms.IntegerField(label="Monthly token budget", required=False, min_value=0, max_value=10**15)

    def __init__(self, data: Any = None, *, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        default = default_limits()
        self.fields["concurrency"].widget.attrs["placeholder"] = default.concurrency
        self.fields["monthly_tokens"].widget.attrs["placeholder"] = default.monthly_tokens or "No limit"
