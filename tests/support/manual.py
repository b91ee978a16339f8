"""Reads the manual's Markdown, for the tests that hold the manual to the code."""

import re
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt

from tests.support.needs import ROOT

_MARKDOWN = MarkdownIt("commonmark").enable("table")


@cache
def tokens_of(page):
    return _MARKDOWN.parse(page.read_text("utf-8"))


def headings_of(page):
    """The level, text and line number of each heading."""
    pairs = pairwise(tokens_of(page))
    return [(len(mark.markup), text.content, mark.map[0]) for mark, text in pairs if mark.type == "heading_open"]


def anchors_of(page):
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for _, text, _ in headings_of(page)}


def links_in(markdown):
    """The targets of the links and images that lead to a file of this project."""
    inline = (child for token in _MARKDOWN.parse(markdown) for child in token.children or ())
    targets = (child.attrGet("href") or child.attrGet("src") for child in inline)
    return [target for target in targets if target and "://" not in target]


def section_of(page, heading):
    """The Markdown under a heading, with its subsections. `page` is absolute, or relative to the project's root."""
    headings = headings_of(ROOT / page)
    [(level, start)] = [(level, line) for level, text, line in headings if text == heading]
    end = next((line for other, _, line in headings if line > start and other <= level), None)
    return "\n".join((ROOT / page).read_text("utf-8").split("\n")[start + 1 : end])
