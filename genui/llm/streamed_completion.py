"""A completion that is shown while it streams, and that may call tools."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from genui.llm.completion import Completion, as_object, as_text, joined
from genui.llm.tokens import count_tokens

_OPENING = re.compile(r"\s*<(think|thought)>")
_TAGS = ("<think>", "<thought>")
_HALF_A_CHARACTER = "\ufffd"


@dataclass
class ToolCall:
    id: str
    """The provider's id for the call. It may be empty, or the same in every completion."""
    index: object = None
    name: str = ""
    arguments: str = ""
    extra: dict[str, Any] = field(default_factory=dict)
    """What the provider wants back with the call, such as Gemini's thought signature."""


@dataclass
class StreamedCompletion(Completion):
    tools_left_out: dict[str, str] = field(default_factory=dict)
    """The reason for each tool that the model could not be offered, by name."""
    _calls: list[ToolCall] = field(default_factory=list)

    def add(self, chunk: object) -> None:
        super().add(chunk)
        match chunk:
            case {"choices": [{"delta": {"tool_calls": list(pieces)}}, *_]}:
                for piece in map(as_object, pieces):
                    _extend(self._call_for(piece), piece)
            case {"choices": [{"message": {"tool_calls": list(pieces)}}, *_]}:
                self._calls += [_extend(ToolCall(as_text(piece.get("id"))), piece) for piece in map(as_object, pieces)]

    @property
    def calls(self) -> list[ToolCall]:
        return [
            ToolCall(joined([each.id]), None, joined([each.name]), joined([each.arguments]).strip() or "{}", each.extra)
            for each in self._calls
            if each.name
        ]

    @property
    def reasoning_content(self) -> str | None:
        """The reasoning, if it came in this field. Such a model may want it back with its calls, even when empty."""
        return joined(self._reasoning) if self.has_reasoning_content else None

    @property
    def needs_room_to_think(self) -> bool:
        return super().needs_room_to_think and not self.so_far()[1]  # A second try would show its text twice.

    @property
    def output_tokens(self) -> int:
        unreported = 0 if self._usage else sum(count_tokens(call.name + call.arguments) for call in self._calls)
        return super().output_tokens + unreported

    def so_far(self) -> tuple[str, str]:
        """The reasoning and the text so far. Both only grow, since the possible start of a tag is held back."""
        thoughts, words = joined(self._reasoning), joined(self._content)
        if opening := _OPENING.match(words):
            closing = f"</{opening[1]}>"
            inside, is_closed, words = words[opening.end() :].partition(closing)
            thoughts += inside if is_closed or self.has_ended else inside[: -len(closing)]
        elif not self.has_ended and any(tag.startswith(words.lstrip()) for tag in _TAGS):
            words = ""
        unfinished = "" if self.has_ended else _HALF_A_CHARACTER
        return thoughts.lstrip().removesuffix(unfinished), words.lstrip().removesuffix(unfinished)

    def _call_for(self, piece: dict[str, Any]) -> ToolCall:
        """The call that a piece belongs to. Gemini and Ollama may repeat or omit the index, and omit the id."""
        given, index = as_text(piece.get("id")), piece.get("index")
        call = next((each for each in reversed(self._calls) if each.index == index), None)
        name = as_text(as_object(piece.get("function")).get("name"))
        names_another = name and call and call.name and (name != call.name or (not given and _is_whole(call)))
        if call is None or names_another or (given and given != call.id):
            self._calls.append(call := ToolCall(given, index))
        return call


def _extend(call: ToolCall, piece: dict[str, Any]) -> ToolCall:
    function = as_object(piece.get("function"))
    arguments = function.get("arguments")
    call.name = call.name or as_text(function.get("name"))
    call.arguments += json.dumps(arguments) if isinstance(arguments, dict) else as_text(arguments)
    call.extra = as_object(piece.get("extra_content")) or call.extra
    return call


def _is_whole(call: ToolCall) -> bool:
    try:
        json.loads(call.arguments)
    except (ValueError, RecursionError):
        return False
    return True
