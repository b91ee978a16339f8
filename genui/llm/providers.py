"""What each provider documents that it accepts, and the settings that name a model at a provider."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from urllib.parse import urlsplit

import httpx2

from genui.llm.errors import ModelError


class Output(Enum):
    """The ways to ask for JSON, best first."""

    STRICT_SCHEMA = "strict JSON Schema"
    SCHEMA = "JSON Schema"
    JSON = "JSON mode"
    TEXT = "plain text"


class Thoughts(Enum):
    """How a server treats `reasoning_content` in the earlier answers of a conversation."""

    ACCEPTED = auto()
    REQUIRED = auto()
    REFUSED = auto()


@dataclass(frozen=True)
class SchemaLimits:
    properties: int
    depth: int
    enum_values: int


@dataclass(frozen=True)
class Provider:
    label: str
    default_url: str = ""
    example_url: str = ""
    """The URL that is shown as an example where there is no default."""
    path: str = ""
    """The API's path, which is added to a URL that has none."""
    host_pattern: str = ""
    """A pattern for the host and port of its URLs."""
    needs_key: bool = False
    output: Output = Output.SCHEMA
    strict_limits: SchemaLimits | None = None
    schema_keywords: frozenset[str] | None = None
    """The JSON Schema keywords that the provider accepts. None means all."""
    tool_keywords: frozenset[str] | None = None
    """The keywords that the provider accepts in a tool's schema. None means all."""
    max_tools: int | None = None
    length_parameter: str = "max_tokens"
    reasoning_models: str = ""
    """A pattern for the models that accept no temperature, and whose reasoning counts against the length limit."""
    thoughts: Thoughts = Thoughts.ACCEPTED
    truncates_prompts: bool = False
    advice: Mapping[str, str] = field(default_factory=dict)
    """What to tell a person whose request is refused with these words, which a proxy may pass on too."""
    listing_key_header: str = ""
    """The header for the API key when listing models, where that request takes no bearer token."""
    listing_headers: Mapping[str, str] = field(default_factory=dict)
    listing_query: Mapping[str, str] = field(default_factory=dict)
    hint: str = ""


_STRUCTURE = frozenset({"type", "description", "properties", "required", "additionalProperties", "items"})
_CORE = _STRUCTURE | {"enum", "anyOf", "$ref", "$defs"}
_BOUNDS = frozenset({"minimum", "maximum", "minItems", "maxItems"})
# Gemini refuses a schema whose values of maxItems add up to more than about 960, and does not say why.
_GEMINI_KEYWORDS = (_CORE | _BOUNDS) - {"maxItems"}
_OPENAI_REASONING = r"o\d|gpt-[5-9]"

PROVIDERS = {
    "openai": Provider(
        "OpenAI",
        default_url="https://api.openai.com/v1",
        path="/v1",
        host_pattern=r"(.+\.)?api\.openai\.com",
        needs_key=True,
        output=Output.STRICT_SCHEMA,
        strict_limits=SchemaLimits(properties=5000, depth=10, enum_values=1000),
        schema_keywords=_CORE | _BOUNDS,
        max_tools=128,
        length_parameter="max_completion_tokens",
        reasoning_models=_OPENAI_REASONING,
    ),
    "azure": Provider(
        "Azure OpenAI",
        example_url="https://my-resource.openai.azure.com",
        path="/openai/v1",
        host_pattern=r".+\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)",
        needs_key=True,
        output=Output.STRICT_SCHEMA,
        strict_limits=SchemaLimits(properties=100, depth=5, enum_values=500),
        schema_keywords=_CORE,
        max_tools=128,
        length_parameter="max_completion_tokens",
        reasoning_models=_OPENAI_REASONING,
        hint="The model is the name of your deployment. Azure lists only the models that can be deployed.",
    ),
    "anthropic": Provider(
        "Anthropic",
        default_url="https://api.anthropic.com/v1",
        path="/v1",
        host_pattern=r"api\.anthropic\.com",
        needs_key=True,
        output=Output.TEXT,  # Its compatible API ignores response_format.
        reasoning_models=r"claude-([a-z]+-[5-9]|mythos)",
        advice={
            "anthropic-workspace-id": "The API key belongs to no single workspace. "
            "Create a key that is scoped to a workspace in the Claude Console, and use that key."
        },
        listing_key_header="x-api-key",
        listing_headers={"anthropic-version": "2023-06-01"},
        listing_query={"limit": "1000"},
    ),
    "gemini": Provider(
        "Gemini",
        default_url="https://generativelanguage.googleapis.com/v1beta/openai",
        path="/v1beta/openai",
        host_pattern=r"generativelanguage\.googleapis\.com",
        needs_key=True,
        schema_keywords=_GEMINI_KEYWORDS,
        tool_keywords=_GEMINI_KEYWORDS,
        max_tools=512,
        reasoning_models=r"gemini-[3-9]",
    ),
    "deepseek": Provider(
        "DeepSeek",
        default_url="https://api.deepseek.com",
        host_pattern=r"api\.deepseek\.com",
        needs_key=True,
        output=Output.JSON,
        reasoning_models=r"deepseek-",
        thoughts=Thoughts.REQUIRED,
    ),
    "ollama": Provider(
        "Ollama",
        default_url="http://127.0.0.1:11434/v1",
        path="/v1",
        host_pattern=r".+:11434|ollama\.com",
        truncates_prompts=True,
        hint="Start Ollama with OLLAMA_CONTEXT_LENGTH=8192 or more. It silently cuts a prompt that does not fit.",
    ),
    "litellm": Provider("LiteLLM", default_url="http://127.0.0.1:4000", host_pattern=r".+:4000"),
    "compatible": Provider("OpenAI-compatible", example_url="https://example.com/v1"),
}


class ConfigError(ModelError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class ModelConfig:
    name: str
    provider: str = "compatible"
    base_url: str = ""
    """Empty means the provider's default URL."""
    api_key: str = field(default="", repr=False)
    timeout: float = 600
    """Seconds for one answer. A local model on a small machine writes about ten tokens a second."""
    retries: int = 3

    @classmethod
    def parse(cls, name: str, provider: str, base_url: str, api_key: str) -> "ModelConfig":
        """Reads what a person typed or pasted. Raises ConfigError. An empty provider is inferred from the URL."""
        url = _read_url(base_url.strip())
        provider = provider or _provider_at(url)
        if provider not in PROVIDERS:
            raise ConfigError("provider", f"There is no provider {provider!r}. Choose from {', '.join(PROVIDERS)}.")
        return cls(name.strip(), provider, _api_root(url, provider), _read_key(api_key))

    @property
    def url(self) -> str:
        return self.base_url or PROVIDERS[self.provider].default_url

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc


def _read_url(text: str) -> httpx2.URL | None:
    if not text:
        return None
    try:
        url = httpx2.URL(text)
        is_valid = url.scheme in ("http", "https") and bool(url.host) and (url.port is None or 0 < url.port < 2**16)
    except (httpx2.InvalidURL, UnicodeError):
        is_valid = False
    if not is_valid or " " in text:
        raise ConfigError("base_url", "The URL must start with https:// or http://, like https://example.com/v1.")
    if url.userinfo:
        raise ConfigError("base_url", "Take the user name and password out of the URL, and give an API key instead.")
    return url


def _provider_at(url: httpx2.URL | None) -> str:
    if url is None:
        return "openai"
    host = url.netloc.decode()
    return next((name for name, each in PROVIDERS.items() if re.fullmatch(each.host_pattern, host)), "compatible")


def _api_root(url: httpx2.URL | None, name: str) -> str:
    """The URL that /chat/completions goes after."""
    provider = PROVIDERS[name]
    if url is None:
        if not provider.default_url:
            raise ConfigError("base_url", f"This provider needs a URL, like {provider.example_url}.")
        return ""
    path = url.raw_path.decode().partition("?")[0].rstrip("/").removesuffix("/chat/completions")
    if name == "azure" and (path == "/openai" or path.startswith("/openai/")):
        path = ""  # The portal shows a deployment's URL with an api-version. The v1 API needs neither.
    elif url.query:
        raise ConfigError(
            "base_url", "Remove the ? and all that follows it from the URL. The API key is a separate setting."
        )
    return f"{url.scheme}://{url.netloc.decode()}{path or provider.path}"


def _read_key(text: str) -> str:
    key = re.sub(r"^bearer\s+", "", text.strip(), flags=re.IGNORECASE)
    if not re.fullmatch(r"[!-~]*", key):
        raise ConfigError("api_key", "A key has no spaces, line breaks or non-ASCII characters. Was it pasted whole?")
    return key
