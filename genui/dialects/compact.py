"""Shortens a bundle's variable names, which are a quarter of a page.

Within a module every use of a name gets the same new name, so scopes need no analysis. Properties keep their names.
Exports get names that are unique in the bundle, which makes the imports unnecessary.
"""

import re
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

_MODULE = re.compile(r'^\$\["([^"]+)"\]=\(\(\)=>\{(.*?)\nreturn\{([\w,]*)\}\}\)\(\);$', re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(r'const ?\{([^}]*)\}=\$\["([^"]+)"\];')
_DECLARATION = re.compile(r"\b(?:const|class|function) ([A-Z]\w*)[={( ]")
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
# Globals that start with a capital need no listing. A test fails if the runtime uses another that is missing here.
_GLOBALS = (
    "addEventListener atob btoa cancelAnimationFrame clearTimeout console decodeURIComponent devicePixelRatio document "
    "encodeURIComponent getComputedStyle getSelection globalThis isFinite isNaN matchMedia navigator parseFloat "
    "parseInt performance queueMicrotask requestAnimationFrame setTimeout structuredClone window"
)
_OPERATOR_WORDS = frozenset(_BEFORE_VALUE.split())
_FIXED = frozenset(f"{_BEFORE_VALUE} {_KEYWORDS} {_GLOBALS}".split())
_BEFORE_BLOCK = frozenset(["", ")", "=>", ";", "{", "}", "else", "try", "catch", "finally", "do", "case:"])


@dataclass(frozen=True)
class _Variable:
    name: str
    is_shorthand: bool
    """Whether it is also a property's name, as in `{ name }`."""


def compact(script: str, entries: Sequence[str]) -> str:
    """A bundle's script, as an expression that maps only the entries' paths to their exports."""
    unused = map("".join, product(string.ascii_uppercase + "$_", string.ascii_letters + string.digits))
    exported: dict[str, dict[str, str]] = {}
    modules = []
    for path, source, exports in _MODULE.findall(script):
        exported[path] = {name: next(unused) for name in exports.split(",") if name}
        shared = dict(exported[path])
        for bindings, origin in _IMPORT.findall(source):
            for name, _, alias in (binding.partition(":") for binding in re.findall(r"[\w:]+", bindings)):
                shared[alias or name] = exported[origin][name]
        body = _rename(_IMPORT.sub("", source), tuple(shared.items()))
        names = ",".join(exported[path].values())
        modules.append(f"let[{names}]=(()=>{{{body}\nreturn[{names}]}})();\n")
    table = ",".join(f'"{path}":{{{",".join(map(":".join, exported[path].items()))}}}' for path in entries)
    return f'(()=>{{"use strict";\n{"".join(modules)}return{{{table}}}}})()'


@lru_cache(maxsize=512)
def _rename(source: str, shared: tuple[tuple[str, str], ...]) -> str:
    names = dict(shared)
    pieces = list(_find_variables(source))
    uses = Counter(piece.name for piece in pieces if isinstance(piece, _Variable))
    declared = set(_DECLARATION.findall(source))
    pairs = map("".join, product(string.ascii_lowercase, string.ascii_uppercase))
    unused = iter([*string.ascii_letters, *pairs])
    for name, _ in uses.most_common():
        if name not in names:
            names[name] = name if name[0].isupper() and len(name) > 2 and name not in declared else next(unused)

    def write(piece: str | _Variable) -> str:
        if isinstance(piece, str):
            return piece
        return f"{piece.name}:{names[piece.name]}" if piece.is_shorthand else names[piece.name]

    return "".join(map(write, pieces))


def _find_variables(source: str) -> Iterator[str | _Variable]:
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
            yield _Variable(lexeme, is_shorthand=True)
        elif starts_member:
            yield lexeme
            lexeme = "member"
        elif lexeme == "const":
            yield "let"
        else:
            yield lexeme if lexeme in _FIXED else _Variable(lexeme, is_shorthand=False)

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
            raise ValueError(f"Cannot read the script at: {source[position : position + 60]}")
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
