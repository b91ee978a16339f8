"""What a request costs, and an estimate of tokens for providers that report none."""

import re
from dataclasses import dataclass

# Tokenizers differ, but all keep most words whole, and split numbers, punctuation and other scripts finely.
_PIECE = re.compile(r"[A-Za-z]{1,8}|[0-9]{1,2}|[!-/:-@\[-`{-~]{1,3}|\s{2,16}|[^ ]")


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

    def __sub__(self, other: "Cost") -> "Cost":
        return self + Cost(-other.input_tokens, -other.output_tokens, -other.seconds)


def count_tokens(text: str) -> int:
    """Estimates the tokens in a text. It cannot be exact, since each model has a tokenizer of its own."""
    return _PIECE.subn("", text)[1]
