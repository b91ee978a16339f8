"""Tells the variables in JavaScript source from its keywords, properties, strings and regular expressions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from genui.bundler.modules import BundleError

_LEXEME = re.compile(
    r"""\s+|(?:[^\W\d]|\$)[\w$]*|\.?\d[\w.]*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|=>|\.\.\.|\+\+|--|."""
)
_REGEX = re.compile(r"/(?:[^/\\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/\w*")
_TEMPLATE_PART = re.compile(r"[`}](?:[^`\\$]|\\.|\$(?!\{))*(?:`|\$\{)", re.DOTALL)

_BEFORE_VALUE = "await case delete else in instanceof new of return throw typeof void yield"
_KEYWORDS = (
    "arguments async break catch class const continue default do extends false finally for function if let null static "
    "super switch this true try undefined var while"
)
_OPERATOR_WORDS = frozenset(_BEFORE_VALUE.split())
_RESERVED = frozenset(f"{_BEFORE_VALUE} {_KEYWORDS}".split())
_BEFORE_BLOCK = frozenset(["", ")", "=>", ";", "{", "}", "else", "try", "catch", "finally", "do", "case:"])


@dataclass(frozen=True)
class Variable:
    name: str
    is_shorthand: bool
    """Whether it is also a property's name, as in `{ name }`."""


def find_variables(source: str) -> Iterator[str | Variable]:
    """The source in pieces, which join up to it again."""
    lexemes = list(_lexemes(source))
    brackets = ["block"]
    previous = ""
    opens_class = in_case = False
    for index, lexeme in enumerate(lexemes):
        if lexeme.isspace():
            yield lexeme
            continue
        following = next((each for each in lexemes[index + 1 : index + 3] if not each.isspace()), "")
        is_word = lexeme[0].isalpha() or lexeme[0] in "_$"
        starts_member = (brackets[-1] == "object" and previous in ("{", ",", "member")) or (
            brackets[-1] == "class" and previous in ("{", "}", ";", "member")
        )
        if not is_word or previous == ".":
            yield lexeme
            lexeme = "property" if is_word else lexeme
        elif starts_member and brackets[-1] == "object" and following in (",", "}", "="):
            yield Variable(lexeme, is_shorthand=True)
        elif starts_member:
            yield lexeme
            lexeme = "member"
        else:
            yield lexeme if lexeme in _RESERVED else Variable(lexeme, is_shorthand=False)

        if lexeme == "{":
            brackets.append("class" if opens_class else "block" if previous in _BEFORE_BLOCK else "object")
        elif lexeme[0] == "}" or lexeme in (")", "]"):
            brackets.pop()
        if lexeme in ("(", "[") or (lexeme[0] in "`}" and lexeme.endswith("${")):
            brackets.append("expression")
        opens_class = lexeme == "class" or (opens_class and lexeme != "{")
        previous = "case:" if in_case and lexeme == ":" else lexeme
        in_case = lexeme in ("case", "default") or (in_case and lexeme != ":")


def _lexemes(source: str) -> Iterator[str]:
    position = 0
    follows_value = False
    braces: list[str] = []
    while position < len(source):
        character = source[position]
        if character == "`" or (character == "}" and braces[-1] == "${"):
            pattern = _TEMPLATE_PART
        else:
            pattern = _REGEX if character == "/" and not follows_value else _LEXEME
        match = pattern.match(source, position)
        if not match:
            raise BundleError(f"Cannot read the script at: {source[position : position + 60]}")
        lexeme = match[0]
        if character == "}":
            braces.pop()
        if lexeme == "{" or (pattern is _TEMPLATE_PART and lexeme.endswith("${")):
            braces.append(lexeme[-2:])
        if not lexeme.isspace():
            is_operator = lexeme in _OPERATOR_WORDS and source[position - 1] != "."
            ends_value = (
                lexeme[-1].isalnum() or lexeme[-1] in "_$)]}\"'`" or lexeme in ("++", "--") or pattern is _REGEX
            )
            follows_value = ends_value and not is_operator
        position = match.end()
        yield lexeme
