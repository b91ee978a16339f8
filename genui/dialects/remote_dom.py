"""Remote DOM: each result holds a script that builds the view from the host's own elements."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from genui.dialects.base import PACKS_FALL_BACK
from genui.dialects.design_systems import DesignSystem, load_design_system
from genui.dialects.embedded import EmbeddedDialect
from genui.dialects.outline import LOSSES, outline, question_before, stack, text
from genui.dialects.view import Json, ToolView
from genui.packs import Packs
from genui.runtime import script
from genui.spec.catalog import losses_in_dialect

MAX_LINES = 200


class RemoteDom(EmbeddedDialect):
    name = "remote-dom"
    title = "Remote DOM"
    losses = {
        **LOSSES,
        **PACKS_FALL_BACK,
        **losses_in_dialect("remote-dom"),
        "tool action": "The host shows the answer, as a call of its own.",
        "rerun action": "The host shows the answer, as a call of its own.",
        "context action": "No button.",
        "inputs": "No form.",
    }

    def __init__(self, design_system: Mapping[str, Any] | None = None) -> None:
        self._manifest = design_system

    @cached_property
    def _system(self) -> DesignSystem:
        return DesignSystem.model_validate(self._manifest or load_design_system("basic"))

    def elements(self, packs: Packs) -> Json:
        return self._system.emitted()

    def losses_in(self, spec: Mapping[str, Any]) -> dict[str, str]:
        mapped = self._system.mapping.keys() & {"card", "heading", "badge"}
        return {feature: words for feature, words in super().losses_in(spec).items() if feature not in mapped}

    def resource(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        tree = self._draw_all(stack(outline(view, arguments, result)))[0]
        # The code is always the same. It parses the tree from one ASCII string literal.
        data = json.dumps(json.dumps(tree, separators=(",", ":"), ensure_ascii=False)).replace("<", r"\u003c")
        return {
            "mimeType": f"application/vnd.mcp-ui.remote-dom+javascript; framework={self._system.framework}",
            "text": f"{script('host-remote-dom')}.draw(root,JSON.parse({data}));",
        }

    def _draw_all(self, *blocks: Json) -> list[Json]:
        return [element for block in blocks for element in self._draw(block)]

    def _draw(self, block: Json) -> Iterator[Json]:
        element = self._system.element
        match kind := block["kind"]:
            case "stack" | "row" | "card":
                yield element(kind, children=self._draw_all(*block["children"]))
            case "heading":
                yield element(kind, text=block["text"], level=block["level"])
            case "badge":
                yield element(kind, text=block["text"], tone=block["tone"])
            case "image":
                yield element(kind, url=block["url"], text=block["alt"])
            case "text":  # An element would collapse line breaks.
                lines = [line for line in block["text"].splitlines() if line.strip()]
                for line in lines[:MAX_LINES] + ["…"] * (len(lines) > MAX_LINES):
                    yield element(kind, text=_with_indent(line), style=block.get("style") or "plain")
            case "button":
                if "context" not in block["effect"]:
                    yield self._button(block)
            case _:
                yield from self._draw_all(*_simplified(block))

    def _button(self, block: Json) -> Json:
        def button(label: str, on: Json | None, *, is_primary: bool = False) -> Json:
            return self._system.element("button", on=on, text=label, primary=is_primary, disabled=on is None)

        effect, label = block["effect"], block["label"]
        if block.get("isDisabled"):
            return button(label, None)
        post = _action_of(effect)
        if "tool" not in effect or effect["readOnly"]:
            return button(label, {"post": post}, is_primary=bool(block.get("isPrimary")))
        answers = [
            button("Confirm", {"post": post, "closes": True}, is_primary=True),
            button("Cancel", {"closes": True}),
        ]
        question = self._draw_all(
            text(question_before(block)), text(json.dumps(effect["arguments"], ensure_ascii=False), "code")
        )
        children = [*question, self._system.element("row", children=answers)]
        return button(label, {"ask": self._system.element("stack", children=children)})


def _action_of(effect: Json) -> Json:
    if "tool" in effect:
        return {"type": "tool", "payload": {"toolName": effect["tool"], "params": effect["arguments"]}}
    if "url" in effect:
        return {"type": "link", "payload": {"url": effect["url"]}}
    return {"type": "prompt", "payload": {"prompt": effect["message"]}}


def _simplified(block: Json) -> Iterator[Json]:
    """Rewrites a block that has no element as simpler blocks that have elements."""
    match block["kind"]:
        case "tabs":
            for tab in block["tabs"]:
                yield from ({"kind": "heading", "text": tab["label"], "level": 2}, tab["child"])
        case "fields":
            yield from (text(f"{label}: {value}") for label, value in block["pairs"])
        case "table":
            for row in block["rows"]:
                first, *others = [
                    f"{label}: {cell}" for label, cell in zip(block["columns"], row["cells"], strict=True)
                ] or [""]
                buttons = [stack(*row["buttons"], kind="row")] if row["buttons"] else []
                yield stack(text(first), text(" · ".join(others), "muted"), *buttons, kind="card")
        case "form":
            labels = ", ".join(field["title"] for field in block["schema"]["properties"].values())
            message = f"Ask me here in the chat for what the form wants: {labels}."
            yield text(f"This form asks for: {labels}.")
            yield {"kind": "button", "label": "Answer in the chat", "effect": {"message": message}, "isPrimary": True}
        case "native" | "call":
            yield block["fallback"]


def _with_indent(line: str) -> str:
    words = line.lstrip(" ")
    return "\N{NO-BREAK SPACE}" * (len(line) - len(words)) + words
