"""Rich text as Markdown, in the embedded engine, which has fewer built-in functions than a browser."""

import base64
import json

import pytest

from genui.reading import to_markdown
from tests.genui.runtime.readers.support import cases

HTML = {
    "blocks": (
        '\n<h2 class="x">What  you\nneed</h2>\n<p>Mix <strong>well </strong>at 230&deg;C.<br>See '
        '<a href="https://a.example/?x=1&amp;y=(2)">our <b>notes</b></a>.</p><hr><blockquote><p>One<p>Two</blockquote>',
        "## What you need\n\nMix **well** at 230°C.\nSee [our notes](https://a.example/?x=1&y=%282%29).\n\n---\n\n"
        "> One\n> \n> Two",
    ),
    "lists": (
        '<ol start="3">\n<li>a<ul><li>b<li><input type="checkbox" checked>c</ul><li><p>d</p></ol>',
        "3. a\n   - b\n   - ☑ c\n4. d",
    ),
    "code": (
        "<p>Call <code>a_b*</code></p><pre><code>if a &lt; b:\n\n    ```</code></pre>",
        "Call `a_b*`\n\n````\nif a < b:\n\n    ```\n````",
    ),
    "a table": (
        "<table><tr><th>Plan<th>Price<tr><td>A|B<td><b>4</b></table>",
        "| Plan | Price |\n| --- | --- |\n| A\\|B | **4** |",
    ),
    "a whole mail": (
        "<!DOCTYPE html><html><head><title>T</title><style>p>a{}</style></head><body><!--[if mso]>x<![endif]-->"
        '<div style="color:red;display: none">Preheader</div><table><tr><td><table><tr><td><img src="https://t.example/p">'
        '<img alt="Acme"></td></tr><tr><td>Total</td><td>$4<o:p></o:p></td></tr></table></td></tr></table>'
        '<script>if (a<b) "<p>no</p>"</script><p hidden>no</p></body></html>',
        "Acme\n\nTotal $4",
    ),
    "unsafe links": (
        '<p><a href="javascript:alert(1)">a</a> <a href="&#100;ata:text/html,x">b</a> <a href="/c">c</a></p>',
        "a b c",
    ),
    "literal marks": (
        "<p>*a* [b](c) &amp;lt; snake_case https://a.example/_x_</p><p>1. one</p><p>- two</p>",
        "\\*a\\* \\[b\\](c) \\&lt; snake_case https://a.example/_x_\n\n1\\. one\n\n\\- two",
    ),
    "generics and addresses": (
        "<p>List<String> if a < b, says Ann <ann@example.com></p>",
        "List\\<String> if a \\< b, says Ann \\<ann@example.com>",
    ),
    "highlights": ("Tuning <em>pool</em> <mark>size</mark>", "Tuning *pool* **size**"),
    "lone paragraph tags": ("It&#x27;s fine.<p>Really.", "It's fine.\n\nReally."),
    "entities": ("Rye &#038; caf&eacute;&#8217;s &#150; &#x1F600; &nope; &#0;", "Rye & café’s – 😀 \\&nope; \ufffd"),
    "encoded words": ("=?UTF-8?B?Q2Fmw6k=?= =?iso-8859-1?Q?_cr=E8me?= now", "Café crème now"),
    "chat": (
        "<@U12|ann> *see* <https://a.example?a=1&amp;b=2|this> in <#C12|ops> &amp; `a*b`, <!here>",
        "@ann **see** [this](https://a.example?a=1&b=2) in #ops & `a*b`, @here",
    ),
}

WRAPPERS = {
    "rendered": ({"rendered": "<p>It&#8217;s</p>\n", "protected": False}, "It’s"),
    "rendered without markup": ({"rendered": "Five teas"}, "Five teas"),
    "raw and HTML": ({"type": "rendered", "raw": "*a*", "markup": "markdown", "html": "<p><em>a</em></p>"}, "*a*"),
    "Markdown and HTML": ({"markdown": "# a", "html": "<h1>a</h1>"}, "# a"),
    "typed HTML": ({"contentType": "html", "content": "<div>a</div>"}, "a"),
    "typed text": ({"contentType": "text", "content": "<b>*</b>"}, "\\<b>\\*\\</b>"),
    "storage": (
        {
            "storage": {
                "value": '<ac:structured-macro><ac:parameter ac:name="language">py</ac:parameter>'
                "<ac:plain-text-body><![CDATA[a <b> c]]></ac:plain-text-body></ac:structured-macro>",
                "representation": "storage",
            }
        },
        "```\na <b> c\n```",
    ),
}


def node(kind, *content, **attrs):
    children = [{"type": "text", "text": each} if isinstance(each, str) else each for each in content]
    return {"type": kind, "attrs": attrs, **({"content": children} if children else {})}


def span(text, **annotations):
    return {"type": "text", "text": {"content": text}, "annotations": annotations, "plain_text": text, "href": None}


def block(kind, text, **more):
    return {"object": "block", "id": "b1", "type": kind, kind: {"rich_text": [span(text)], **more}}


LINKED = {"type": "text", "text": "docs", "marks": [{"type": "link", "attrs": {"href": "https://a.example"}}]}
DOCUMENT = node(
    "doc",
    node("heading", "Steps", level=3),
    node(
        "paragraph",
        node("mention", id="5b1", text="@Ann"),
        " ",
        node("emoji", shortName=":ok:", text="👌"),
        node("status", text="DONE"),
        node("hardBreak"),
        LINKED,
        " ",
        node("inlineCard", url="https://b.example"),
        " ",
        node("date", timestamp="1772323200000"),
    ),
    node("orderedList", node("listItem", node("paragraph", "a")), node("listItem", node("paragraph", "b"))),
    node("taskList", node("taskItem", "c", state="DONE")),
    node("codeBlock", "x = 1", language="py"),
    node("table", *(node("tableRow", *(node("tableCell", node("paragraph", c)) for c in row)) for row in ("ab", "12"))),
    node("mediaSingle", node("media", id="9f")),
)
DOCUMENT_TEXT = (
    "### Steps\n\n@Ann 👌DONE\n[docs](https://a.example) [https://b.example](https://b.example) 2026-03-01\n\n"
    "1. a\n2. b\n- ☑ c\n\n```py\nx = 1\n```\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n\n\\[Attachment\\]"
)
TREES = {
    "ProseMirror": (DOCUMENT, DOCUMENT_TEXT),
    "a document as JSON text": ({"value": json.dumps(DOCUMENT), "representation": "atlas_doc_format"}, DOCUMENT_TEXT),
    "spans": ([span("Plan "), span("B", bold=True, italic=False)], "Plan **B**"),
    "a property of spans": ({"id": "title", "type": "title", "title": [span("Plan")]}, "Plan"),
    "blocks": (
        [
            block("heading_1", "Plan"),
            block("numbered_list_item", "a"),
            block("numbered_list_item", "b"),
            block("to_do", "c", checked=False),
            {"object": "block", "type": "child_page", "child_page": {"title": "Notes"}},
        ],
        "# Plan\n\n1. a\n2. b\n- ☐ c\n\nNotes",
    ),
    "Contentful": (
        {
            "nodeType": "document",
            "content": [
                {"nodeType": "heading-2", "content": [{"nodeType": "text", "value": "a", "marks": [{"type": "code"}]}]},
                {"nodeType": "hyperlink", "data": {"uri": "https://a.example"}, "content": [{"value": "b"}]},
            ],
        },
        "## `a`\n\n[b](https://a.example)",
    ),
    "Portable Text": (
        [
            {"_type": "block", "style": "h2", "children": [{"_type": "span", "text": "a", "marks": ["em"]}]},
            {
                "_type": "block",
                "style": "normal",
                "listItem": "number",
                "level": 1,
                "markDefs": [{"_key": "k", "_type": "link", "href": "https://a.example"}],
                "children": [{"_type": "span", "text": "b", "marks": ["k"]}],
            },
        ],
        "## *a*\n\n1. [b](https://a.example)",
    ),
    "Lexical": (
        {
            "root": {
                "type": "root",
                "children": [
                    {"type": "heading", "tag": "h1", "children": [{"type": "text", "text": "a", "format": 3}]},
                    {
                        "type": "list",
                        "listType": "number",
                        "children": [{"type": "listitem", "children": [{"text": "b"}]}],
                    },
                ],
            }
        },
        "# ***a***\n\n1. b",
    ),
    "Slate": (
        [
            {"type": "paragraph", "children": [{"text": "a", "bold": True}, {"text": "b", "italic": True}]},
            {"type": "block-quote", "children": [{"text": "c"}]},
        ],
        "**a**<!---->*b*\n\n> c",
    ),
    "a delta": (
        {
            "ops": [
                {"insert": "a"},
                {"insert": "\n", "attributes": {"header": 2}},
                {"insert": "b", "attributes": {"link": "https://a.example"}},
                {"insert": "\n", "attributes": {"list": "bullet"}},
            ]
        },
        "## a\n\n- [b](https://a.example)",
    ),
    "chat blocks": (
        [
            {"type": "section", "text": {"type": "mrkdwn", "text": "*Deploy*"}},
            {
                "type": "rich_text",
                "elements": [
                    {
                        "type": "rich_text_list",
                        "style": "ordered",
                        "elements": [
                            {
                                "type": "rich_text_section",
                                "elements": [
                                    {"type": "user", "user_id": "U12"},
                                    {"type": "text", "text": " go ", "style": {"strike": True}},
                                    {"type": "emoji", "name": "tada", "unicode": "1f389"},
                                ],
                            }
                        ],
                    }
                ],
            },
        ],
        "**Deploy**\n\n1. @U12 ~~go~~ 🎉",
    ),
}


def part(kind, text, charset="utf-8"):
    data = base64.urlsafe_b64encode(text.encode(charset)).decode().rstrip("=")
    headers = [
        {"name": "Content-Type", "value": f'{kind}; charset="{charset}"'},
        {"name": "Content-Transfer-Encoding", "value": "quoted-printable"},
    ]
    return {"mimeType": kind, "filename": "", "headers": headers, "body": {"size": len(text), "data": data}}


def multipart(kind, *parts):
    return {"mimeType": f"multipart/{kind}", "body": {"size": 0}, "parts": parts}


ATTACHMENT = {"mimeType": "application/pdf", "filename": "offer.pdf", "body": {"attachmentId": "A1"}}
ALTERNATIVES = multipart("alternative", part("text/plain", "Grüße??>\r\n\r\nx=41"), part("text/html", "<p>No</p>"))
MAILS = {
    "plain text first": (
        multipart("mixed", ALTERNATIVES, ATTACHMENT),
        "Grüße??>\n\nx=41\n\n**Attachments:** offer.pdf",
    ),
    "the parts alone": (ALTERNATIVES["parts"], "Grüße??>\n\nx=41"),
    "blank plain text": (multipart("alternative", part("text/plain", " "), part("text/html", "<b>Hi</b>")), "**Hi**"),
    "another charset": (part("text/plain", "5 € é", "windows-1252"), "5 € é"),
    "quoted-printable": (
        {
            "contentType": "text/plain",
            "headers": {"Content-Transfer-Encoding": "Quoted-Printable"},
            "body": "Caf=C3=\r\n=A9",
        },
        "Café",
    ),
}

NOT_RICH = {
    "generics": "Map<A, B> and Box<B> of List<String>",
    "comparisons": "a < b and b > c, a<b, R&D",
    "an address": "Ann <ann@example.com>",
    "a link in a plain mail": "See <https://a.example>",
    "XML": "<note><title>a</title><b>c</b></note>",
    "a sentence about a tag": "Replace <br> in the <p> tag",
    "a sentence about an element": "Why does <div>this</div> break?",
    "a sentence about an entity": "Write & as &amp;",
    "a script alone": "<script>alert(1)</script>",
    "an image alone": "<img src=x onerror=alert(1)>",
    "Markdown with a tag": "## Keys\n\nPress <kbd>Esc</kbd>",
    "a tag in a code span": "Use `<b>x</b>`",
    "code": 'const a = "<b>x</b>";',
    "JSX": "<div><Button>Go</Button></div>",
    "a template": "<p><?= $name ?></p>",
    "JSON": '{"a": "<b>x</b>"}',
    "a record with more than text": {"html": "<p>a</p>", "text": "a", "views": 4},
    "a page's source": {"html": "<p>a</p>"},
    "a typed value": {"type": "text", "value": "a"},
    "a mail without a body": multipart("mixed", ATTACHMENT),
    "rows": [{"type": "paragraph", "count": 3}],
    "an empty list": [],
    "a number": 4,
}


@pytest.mark.parametrize(**cases(HTML | WRAPPERS | TREES | MAILS))
def test_rich_text_becomes_markdown(source, expected):
    assert to_markdown(source) == expected


@pytest.mark.parametrize("value", NOT_RICH.values(), ids=list(NOT_RICH))
def test_other_values_are_left_alone(value):
    assert to_markdown(value) is None
