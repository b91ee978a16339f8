"""A chat completion, assembled from its chunks. Servers stray from OpenAI's format, so every field is checked."""

import re
from dataclasses import dataclass, field
from typing import Any

from genui.llm.tokens import count_tokens

_THOUGHTS = re.compile(r"\s*<(think|thought)>.*?(</\1>\s*|\Z)", re.DOTALL)
_MAX_PLAUSIBLE_TOKENS = 10**8


@dataclass
class Completion:
    has_begun: bool = False
    has_ended: bool = False
    finish_reason: str = ""
    fingerprint: str = ""
    has_reasoning_content: bool = False
    _content: list[str] = field(default_factory=list)
    _refusal: list[str] = field(default_factory=list)
    _reasoning: list[str] = field(default_factory=list)
    _usage: dict[str, Any] = field(default_factory=dict)

    def add(self, chunk: object) -> None:
        """Takes a chunk of a stream, or a whole completion."""
        chunk = as_object(chunk)
        self._usage = as_object(chunk.get("usage")) or self._usage
        self.fingerprint = as_text(chunk.get("system_fingerprint")) or self.fingerprint
        choices = chunk.get("choices")
        choice = as_object(choices[0]) if isinstance(choices, list) and choices else {}
        message = as_object(choice.get("delta") or choice.get("message"))
        self.finish_reason = as_text(choice.get("finish_reason")).lower() or self.finish_reason
        self.has_begun = self.has_begun or bool(message or self.finish_reason)
        self.has_ended = self.has_ended or bool(self.finish_reason or self._usage or choice.get("message"))
        self.has_reasoning_content |= isinstance(message.get("reasoning_content"), str)
        self._content.append(as_text(message.get("content")))
        self._refusal.append(as_text(message.get("refusal")))
        self._reasoning.append(as_text(message.get("reasoning_content") or message.get("reasoning")))

    @property
    def text(self) -> str:
        """The answer, without the reasoning that some models put first."""
        content = joined(self._content)
        return content[thoughts.end() :] if (thoughts := _THOUGHTS.match(content)) else content

    @property
    def refusal(self) -> str:
        return joined(self._refusal)

    @property
    def is_truncated(self) -> bool:
        return self.finish_reason in ("length", "max_tokens")

    @property
    def needs_room_to_think(self) -> bool:
        """Whether reasoning used up the length limit. Claude gives no sign of its reasoning but the missing text."""
        hidden = _count(as_object(self._usage.get("completion_tokens_details")).get("reasoning_tokens"))
        has_thoughts = hidden or any(self._reasoning) or _THOUGHTS.match("".join(self._content))
        return self.is_truncated and bool(has_thoughts or not self.text)

    @property
    def input_tokens(self) -> int:
        """The prompt's tokens, or 0 if the server does not report them."""
        return _count(self._usage.get("prompt_tokens"))

    @property
    def output_tokens(self) -> int:
        """The answer's tokens, which are estimated if the server does not report them."""
        # Some servers count reasoning only in the total.
        rest = _count(self._usage.get("total_tokens")) - self.input_tokens if self.input_tokens else 0
        reported = max(_count(self._usage.get("completion_tokens")), rest)
        return reported or count_tokens("".join(self._reasoning + self._content + self._refusal))


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _count(value: object) -> int:
    return value if isinstance(value, int) and 0 < value < _MAX_PLAUSIBLE_TOKENS else 0


def as_text(value: object) -> str:
    """Some servers send a list of parts where OpenAI sends text."""
    if isinstance(value, list):
        return "".join(text for part in value if isinstance(text := as_object(part).get("text"), str))
    return value if isinstance(value, str) else ""


def joined(pieces: list[str]) -> str:
    """Joins chunks of text. A surrogate pair that was split is mended, and a lone surrogate is replaced."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
