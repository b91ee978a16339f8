"""Puts a model server's failures into plain words, and sorts them by what can be done about them."""

import json
import math
import re
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx2

from genui.llm.completion import as_object
from genui.llm.errors import ModelError, RejectedError, TransientError
from genui.llm.providers import PROVIDERS, ModelConfig

LONGEST_WAIT_SECONDS = 120
NEEDS_RESPONSES_API = re.compile(r"v1/responses|\bresponses api", re.IGNORECASE)
_MAX_QUOTE = 400
_RETRY_DELAY = re.compile(r'"retryDelay"\s*:\s*"([0-9]{1,12}(?:\.[0-9]+)?)s"')
_OUT_OF_CREDIT = re.compile(r"insufficient_quota|credit balance|budget.?(has been )?exceeded", re.IGNORECASE)
# Servers that constrain decoding themselves answer a schema that they cannot compile with HTTP 500.
_BAD_SCHEMA = re.compile(r"schema|grammar|response_format", re.IGNORECASE)
_OVERFLOW = re.compile(
    r"context.?(length|size|window)|(prompt|input) is too long|input token count|too many (input )?tokens",
    re.IGNORECASE,
)


def quote(text: str, config: ModelConfig) -> str:
    """A server's message without the API key, shortened and printable, so that it is safe to show and store."""
    if config.api_key:
        text = text.replace(config.api_key, "•••")
    text = " ".join("".join(each if each.isprintable() else " " for each in text[: _MAX_QUOTE * 10]).split())
    return text if len(text) <= _MAX_QUOTE else text[:_MAX_QUOTE] + "…"


def is_overflow(objection: str) -> bool:
    return bool(_OVERFLOW.search(objection))


def timed_out(config: ModelConfig) -> ModelError:
    return ModelError(f"The model at {config.host} did not answer in time ({config.timeout:g} s).")


def connection_lost(config: ModelConfig) -> ModelError:
    return TransientError(f"The connection to {config.host} broke before the answer was complete.")


def from_connection(cause: BaseException | None, config: ModelConfig) -> ModelError:
    if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        reason = re.sub(r"^\[Errno -?\d+\] ", "", quote(str(cause), config)).rstrip(".") or "no answer"
        return ModelError(f"The model at {config.host} cannot be reached: {reason}. Is its URL right?")
    if isinstance(cause, httpx2.TimeoutException):
        return timed_out(config)
    return connection_lost(config)


def from_body(body: object, config: ModelConfig) -> ModelError:
    """The error for a failure that came with HTTP 200, such as one in the middle of a stream."""
    words = quote(_message_in(body), config)
    message = f"{config.host} failed while it answered. {words}".strip()
    return RejectedError(message, words) if is_overflow(words) or _BAD_SCHEMA.search(words) else TransientError(message)


def from_status(response: httpx2.Response, body: object, config: ModelConfig) -> ModelError:
    status, host, words = response.status_code, config.host, quote(_message_in(body), config)
    if advice := _advice_for(words):
        return ModelError(f"{host} refused the request. {advice}")
    # Gemini answers a wrong key with 400. Its message is left out, since it may hold a part of the key.
    if status == 401 or (status == 400 and re.search(r"api.key", words, re.IGNORECASE)):
        return ModelError(f"{host} refused the API key." if config.api_key else f"{host} needs an API key.")
    if 300 <= status < 400:
        return ModelError(f"{host} answered with a redirect (HTTP {status}), which is not followed. Check the URL.")
    if status == 402 or _OUT_OF_CREDIT.search(response.text):
        return ModelError(f"The account at {host} is out of credit. {words}".strip())
    if "content_filter" in response.text and status == 400:
        return ModelError(f"The provider's content filter refused the request. {words}".strip())
    message = f"{host} answered with HTTP {status}. {words}".strip()
    if status in (404, 405) and response.request.url.path.endswith("/responses"):
        return ModelError(f"This model needs the Responses API, which is missing at the model's URL. {message}")
    if status == 404 and NEEDS_RESPONSES_API.search(words):
        return RejectedError(message, words)
    if status in (404, 405):
        return ModelError(f"{message.rstrip('.')}. Check the model's name and the URL, which usually ends in /v1.")
    if status == 413:
        return RejectedError(message, f"The input is too long. {words}")
    if status in (400, 422, 501) or (status == 500 and (_BAD_SCHEMA.search(words) or is_overflow(words))):
        return RejectedError(message, words)
    if status not in (408, 409, 429) and status < 500:
        return ModelError(message)
    if status == 429:
        message = f"{host} is limiting requests (HTTP 429). {words}".strip()
    wait = _retry_after(response)
    if wait and wait > LONGEST_WAIT_SECONDS:
        return ModelError(f"{message} Try again in {math.ceil(wait / 60)} minutes.")
    return TransientError(message, wait)


def _advice_for(words: str) -> str | None:
    return next((text for each in PROVIDERS.values() for sign, text in each.advice.items() if sign in words), None)


def _message_in(body: object, depth: int = 0) -> str:
    """The message in an error's body, wherever this server puts it. A proxy's HTML page counts as no message."""
    if isinstance(body, str):
        return "" if depth == 0 and body.lstrip().startswith("<") else body
    if isinstance(body, list) and depth < 5:
        return " ".join(_message_in(each, depth + 1) for each in body[:5])
    if isinstance(body, dict) and depth < 5:
        if relayed := _relayed_message_in(as_object(body.get("metadata")), depth + 1):
            return relayed
        keys = ("error", "message", "detail", "loc", "msg")
        return " ".join(_message_in(body[key], depth + 1) for key in keys if key in body)
    return ""


def _relayed_message_in(metadata: dict[str, Any], depth: int) -> str:
    """The cause behind OpenRouter's "Provider returned error". It is often JSON inside a string."""
    cause = metadata.get("raw", "")
    with suppress(ValueError, TypeError, RecursionError):
        cause = json.loads(cause)
    words = _message_in(cause, depth)
    return words and f"{metadata.get('provider_name') or 'The provider'} said: {words}"


def _retry_after(response: httpx2.Response) -> float | None:
    headers = response.headers
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    if delay := _RETRY_DELAY.search(response.text):  # Gemini names the wait only in the body.
        return float(delay[1])
    try:
        date = parsedate_tz(headers.get("retry-after", ""))
        return max(mktime_tz(date) - time.time(), 0) if date else None
    except (ValueError, OverflowError):
        return None
