"""A model's Markdown as a tree, from which a page builds elements. No HTML is ever parsed, and no image fetched."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

Node = str | tuple[str, dict[str, str], list["Node"]]
"""Text, or a tag with its attributes and children."""

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_OPENABLE = re.compile(r"https?://|mailto:", re.IGNORECASE)
# The page's own headings come first.
_HEADINGS = {"h1": "h3", "h2": "h3", "h3": "h4", "h4": "h4", "h5": "h4", "h6": "h4"}


def markdown_tree(text: str) -> list[Node]:
    try:
        return _children(SyntaxTreeNode(_PARSER.parse(text)))
    except RecursionError:
        return [("p", {}, [text])]


def _children(parent: SyntaxTreeNode) -> list[Node]:
    return [node for child in parent.children for node in _nodes(child)]


def _nodes(node: SyntaxTreeNode) -> list[Node]:
    match node.type:
        case "text":
            return [node.content] if node.content else []
        case "softbreak" | "hardbreak":
            return [("br", {}, [])]
        case "code_inline":
            return [("code", {}, [node.content])]
        case "fence" | "code_block":
            return [("pre", {"tabindex": "0"}, [("code", {}, [node.content])])]
        case "link" | "image":
            url = str(node.attrs.get("href") or node.attrs.get("src") or "")
            label = _children(node) or [url]
            link = {"href": url, "title": url, "target": "_blank", "rel": "noopener noreferrer"}
            return [("a", link, label)] if _OPENABLE.match(url) else label
        case _ if node.type == "inline" or node.hidden:
            return _children(node)
    attributes = {"start": str(node.attrs["start"])} if "start" in node.attrs else {}
    if "style" in node.attrs:  # A column's alignment. The page's policy allows no inline style.
        attributes["class"] = str(node.attrs["style"]).replace("text-align:", "align-")
    return [(_HEADINGS.get(node.tag, node.tag), attributes, _children(node))]
