"""A chat completion, put together from its chunks. Servers stray from OpenAI's format, so little is taken on trust."""

import re
from dataclasses import dataclass, field
from typing import Any

from genui.author.tokens import count_tokens

_THOUGHTS = re.compile(r"\s*<(think|thought)>.*?(</\1>\s*|\Z)", re.DOTALL)
_MAX_PLAUSIBLE_TOKENS = 10**8


@dataclass
class Reply:
    has_begun: bool = False
    has_ended: bool = False
    finish_reason: str = ""
    fingerprint: str = ""
    _content: list[str] = field(default_factory=list)
    _refusal: list[str] = field(default_factory=list)
    _reasoning: list[str] = field(default_factory=list)
    _usage: dict[str, Any] = field(default_factory=dict)

    def add(self, chunk: object) -> None:
        """Takes a chunk of a stream, or a whole completion."""
        chunk = _object(chunk)
        self._usage = _object(chunk.get("usage")) or self._usage
        self.fingerprint = _text(chunk.get("system_fingerprint")) or self.fingerprint
        choices = chunk.get("choices")
        choice = _object(choices[0]) if isinstance(choices, list) and choices else {}
        message = _object(choice.get("delta") or choice.get("message"))
        self.finish_reason = _text(choice.get("finish_reason")).lower() or self.finish_reason
        self.has_begun = self.has_begun or bool(message or self.finish_reason)
        self.has_ended = self.has_ended or bool(self.finish_reason or self._usage or choice.get("message"))
        self._content.append(_text(message.get("content")))
        self._refusal.append(_text(message.get("refusal")))
        self._reasoning.append(_text(message.get("reasoning_content") or message.get("reasoning")))

    @property
    def text(self) -> str:
        """Without the thoughts that some models put first."""
        content = _joined(self._content)
        return content[thoughts.end() :] if (thoughts := _THOUGHTS.match(content)) else content

    @property
    def refusal(self) -> str:
        return _joined(self._refusal)

    @property
    def is_truncated(self) -> bool:
        return self.finish_reason in ("length", "max_tokens")

    @property
    def has_thoughts(self) -> bool:
        hidden = _count(_object(self._usage.get("completion_tokens_details")).get("reasoning_tokens"))
        return bool(hidden or any(self._reasoning) or _THOUGHTS.match("".join(self._content)))

    @property
    def input_tokens(self) -> int:
        """0 if the server does not say."""
        return _count(self._usage.get("prompt_tokens"))

    @property
    def output_tokens(self) -> int:
        """Estimated if the server does not say."""
        # Some count thoughts in the total alone.
        rest = _count(self._usage.get("total_tokens")) - self.input_tokens if self.input_tokens else 0
        reported = max(_count(self._usage.get("completion_tokens")), rest)
        return reported or count_tokens("".join(self._reasoning + self._content + self._refusal))


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _count(value: object) -> int:
    return value if isinstance(value, int) and 0 < value < _MAX_PLAUSIBLE_TOKENS else 0


def _text(value: object) -> str:
    """Some servers send a list of parts where OpenAI sends text."""
    if isinstance(value, list):
        return "".join(text for part in value if isinstance(text := _object(part).get("text"), str))
    return value if isinstance(value, str) else ""


def _joined(pieces: list[str]) -> str:
    """Mends a surrogate pair that fell into two chunks, and replaces a lone half, which nothing could store."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
