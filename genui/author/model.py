"""Any OpenAI-compatible chat model, with its failures put into plain words."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import httpx2
import openai
from openai.types.chat import ChatCompletion, ChatCompletionMessageParam

OPENAI_URL = "https://api.openai.com/v1"
# A local model on a small machine writes about ten tokens a second.
TIMEOUT = httpx2.Timeout(600, connect=10)


class AuthorError(Exception):
    """No spec came of it. The message names the cause, for a person to read."""


@dataclass(frozen=True)
class Cost:
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.seconds + other.seconds,
        )


class Model:
    def __init__(self, name: str, base_url: str, api_key: str, http_client: httpx2.Client) -> None:
        self.name = name
        self._api_key = api_key
        # Given no key, the package would send OPENAI_API_KEY from the environment to whichever URL this is.
        self._client = openai.OpenAI(
            base_url=base_url or OPENAI_URL, api_key=api_key or "none", http_client=http_client, timeout=TIMEOUT
        )

    def ask(self, messages: Sequence[ChatCompletionMessageParam]) -> tuple[str, Cost]:
        started = time.monotonic()
        try:
            completion = self._client.chat.completions.create(model=self.name, messages=messages)
        except (openai.OpenAIError, ValueError) as error:
            raise AuthorError(self._explain(error)) from None
        if not (isinstance(completion, ChatCompletion) and completion.choices and completion.choices[0].message):
            raise AuthorError("The model's URL did not answer with a chat completion. Does it end in /v1?")
        choice, usage = completion.choices[0], completion.usage
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise AuthorError(f"The model refused. {choice.message.refusal or ''}".strip())
        if choice.finish_reason == "length":
            raise AuthorError("The model's answer was cut off at its length limit. Ask for a smaller change.")
        tokens = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
        return _text_of(choice.message.content), Cost(*tokens, seconds=time.monotonic() - started)

    def _explain(self, error: Exception) -> str:
        host = self._client.base_url.netloc.decode()
        if isinstance(error, openai.APITimeoutError):
            return f"The model at {host} did not answer in time."
        if isinstance(error, openai.APIConnectionError):
            return f"The model at {host} cannot be reached. Is it running, and is its URL right?"
        if isinstance(error, openai.AuthenticationError):
            return f"{host} refused the API key."
        if isinstance(error, openai.APIStatusError):
            detail = str(error.body.get("message", "") if isinstance(error.body, dict) else "")
            if self._api_key:
                detail = detail.replace(self._api_key, "•••")
            return f"{host} answered with HTTP {error.status_code}. {detail[:500]}".strip()
        return f"The answer from {host} cannot be read. Is it an OpenAI-compatible URL?"


def _text_of(content: object) -> str:
    """Some servers send a list of parts where OpenAI sends text."""
    if isinstance(content, list):
        return "".join(str(part.get("text") or "") for part in content if isinstance(part, dict))
    return content if isinstance(content, str) else ""
