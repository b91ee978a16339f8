"""Reading what a person pasted. Nothing here connects."""

import pytest

from genui.llm.providers import ConfigError, ModelConfig

AZURE = "https://mine.openai.azure.com"
GEMINI = "https://generativelanguage.googleapis.com/v1beta/openai"


@pytest.mark.parametrize(
    ("typed", "provider", "url"),
    [
        ("", "openai", "https://api.openai.com/v1"),
        ("https://api.anthropic.com", "anthropic", "https://api.anthropic.com/v1"),
        (f"{GEMINI}/", "gemini", GEMINI),
        (f"{AZURE}/openai/deployments/x/chat/completions?api-version=2024-10-21", "azure", f"{AZURE}/openai/v1"),
        ("https://api.deepseek.com/", "deepseek", "https://api.deepseek.com"),
        (" http://gpu.test:11434 ", "ollama", "http://gpu.test:11434/v1"),
        ("http://proxy.test:4000", "litellm", "http://proxy.test:4000"),
        ("https://llm.test/api/v1/chat/completions", "compatible", "https://llm.test/api/v1"),
        ("https://api.openai.com.llm.test/v1", "compatible", "https://api.openai.com.llm.test/v1"),
    ],
)
def test_the_provider_and_its_root_follow_from_the_url(typed, provider, url):
    config = ModelConfig.parse("m", "", typed, "")
    assert (config.provider, config.url) == (provider, url)


@pytest.mark.parametrize(
    ("provider", "url", "key", "field"),
    [
        ("watson", "", "", "provider"),
        ("azure", "", "", "base_url"),
        ("", "llm.test/v1", "", "base_url"),
        ("", "http://llm.test:99999", "", "base_url"),
        ("", "https://ada:secret@llm.test", "", "base_url"),
        ("", "https://llm.test/v1?key=secret", "", "base_url"),
        ("", "", "secret\nmore", "api_key"),
        ("", "", "secret…", "api_key"),
    ],
)
def test_a_mistake_names_its_field_and_repeats_no_secret(provider, url, key, field):
    with pytest.raises(ConfigError) as raised:
        ModelConfig.parse("m", provider, url, key)
    assert raised.value.field == field
    assert "secret" not in str(raised.value)


def test_a_key_is_tidied_and_kept_out_of_logs():
    config = ModelConfig.parse("m", "", "", " Bearer sk-secret\n")
    assert config.api_key == "sk-secret"
    assert "secret" not in repr(config)
