"""Reads edits or code from a model's reply, which may also hold reasoning, prose and Markdown fences."""

import json
import re
from collections.abc import Mapping
from itertools import islice

from genui.author.inputs import Json
from genui.edits import MAX_EDITS, EditError, Step, read_step

# Some servers send the opening tag as part of the prompt, so only the closing one is seen.
_THINKING = re.compile(r"\A(?:\s*<(think|thinking)>.*?</\1>|(?!\s*[{\[`]).*?</think>)", re.DOTALL)
_FENCE = re.compile(r"^ {0,3}(`{3,})[ \t]*(\w*)[^\n]*\n(.*?)(?:^ {0,3}\1[ \t\r]*$|\Z)", re.DOTALL | re.MULTILINE)
_ANSWER_START = re.compile(r'\{\s*"(?:edits|op)"|\[\s*\{\s*"op"')
_INLINE_CODE = {
    "css": re.compile(r"<style>(.*?)</style>", re.DOTALL | re.IGNORECASE),
    "script": re.compile(r"<script>(.*?)</script>", re.DOTALL | re.IGNORECASE),
}
_CODE_PARTS = {"html": "html", "css": "css", "js": "script", "javascript": "script"}
_TOOL_CALL = re.compile(r"""(?:\bcallTool\(|[{,]\s*["']?tool["']?\s*:)\s*(["'`])([^"'`\n]+)\1""")
_MAX_FENCES = 20


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply).strip()


def read_steps(reply: str, kinds: Mapping[str, type[Step]]) -> list[Step]:
    """The steps that a reply lists, without repeats. Raises EditError."""
    answer = _read_json(without_thinking(reply))
    listed = answer.get("edits", [answer] if "op" in answer else None) if isinstance(answer, dict) else answer
    if not isinstance(listed, list):
        raise EditError('The answer must have the form {"edits": [...]}.')
    if len(listed) > MAX_EDITS:
        raise EditError(f"An answer can hold at most {MAX_EDITS} edits.")
    # A small model tends to repeat itself, and a second copy of an edit would add a second note or undo the first.
    return [read_step(each, kinds) for index, each in enumerate(listed) if each not in listed[:index]]


def read_code(reply: str) -> Json:
    """A custom component, from fenced blocks of HTML, CSS and JavaScript. Raises EditError."""
    parts: dict[str, list[str]] = {"html": [], "css": [], "script": []}
    for language, block in _fenced(without_thinking(reply)):
        if language in _CODE_PARTS:
            parts[_CODE_PARTS[language]].append(block)
    html = "\n".join(parts.pop("html"))
    for part, pattern in _INLINE_CODE.items():
        parts[part] += pattern.findall(html)
        html = pattern.sub("", html)
    code = {part: text for part, blocks in parts.items() if (text := "\n".join(blocks).strip())}
    if not html.strip() and "script" not in code:
        raise EditError("The answer holds no fenced block of html or js.")
    tools = sorted({name for _, name in _TOOL_CALL.findall(f"{html}\n{code.get('script', '')}")})
    return {"type": "custom", "html": html.strip(), **code} | ({"tools": tools} if tools else {})


def _fenced(text: str) -> list[tuple[str, str]]:
    return [(match[2].lower(), match[3]) for match in islice(_FENCE.finditer(text), _MAX_FENCES)]


def _read_json(text: str) -> object:
    # Of several fenced answers, the last is the model's final word.
    fenced = [code for _, code in _fenced(text) if _ANSWER_START.search(code)]
    text = fenced[-1] if fenced else text
    start = 0 if text.startswith("{") else match.start() if (match := _ANSWER_START.search(text)) else text.find("{")
    if start < 0:
        raise EditError("The answer holds no JSON object.")
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, start)[0]
    except (ValueError, RecursionError) as error:
        raise EditError(f"The answer is not valid JSON: {error}") from None
