"""Rich text and Markdown as plain words, for a title, a cell or an excerpt."""

from tests.support.modules import evaluator

run = evaluator("richtext/index.js")


def test_plain_text_has_the_words_of_rich_text_and_leaves_other_strings_alone():
    expected = {
        "<h2>A &amp; *B*</h2><ul><li><a href='https://a.example'>c</a></li></ul>": "A & *B*\n\n- c",
        "**Ann** <ann@example.com>": "**Ann** <ann@example.com>",
    }
    assert run("(values) => values.map(toPlainText)", list(expected)) == list(expected.values())


def test_an_excerpt_is_one_line_without_marks():
    expected = {
        "## Steps\n\n- [x] Press *Pay* on [it](https://a.example)\n\n```sh\na*b\n```": "Steps Press Pay on it a*b",
        "<!-- Say what changed -->\n**Bump** it\n\n<details>\n<summary>Notes</summary>\n\n</details>": "Bump it Notes",
        "Use <em>pool</em> with `size` &amp; more": "Use pool with size & more",
        "<@U12|ann> _see_ <https://a.example|this>": "@ann see this",
        "a*b*c in __init__ of List<String>": "a*b*c in __init__ of List<String>",
        "word " * 20: "word " * 8 + "…",
    }
    assert run("(values) => values.map((value) => excerptOf(value, 40))", list(expected)) == list(expected.values())


def test_markdown_keeps_the_tags_in_its_sentences_and_its_code():
    source = "<p> is a tag\n\n```html\n<p>a</p>\n```\n\n<!-- never closed"
    picture = '<img width="9" alt="Cart" src="https://a.example/c.png">'
    assert run("(values) => values.map(withoutHtmlBlocks)", [source, picture]) == [
        source,
        "![Cart](https://a.example/c.png)",
    ]


def test_a_mail_is_read_in_its_charset_where_there_is_a_decoder():
    assert run("toPlainText", "=?koi8-r?Q?=DE=C1=CA?= =?ISO-2022-JP?B?GyRCQ2MbKEI=?=") == "чай茶"


def test_short_codes_become_emoji_only_where_they_stand_alone():
    expected = {
        "Done :tada: :+1::skin-tone-2:": "Done 🎉 👍",
        "At 10:100:5 in a:x:b, `:fire:` or :our_logo:": "At 10:100:5 in a:x:b, :fire: or :our_logo:",
        "<@80351110224678913> see <:cat:99182736451234567>": "@user see :cat:",
    }
    assert run("(values) => values.map((value) => excerptOf(value))", list(expected)) == list(expected.values())


def test_wiki_markup_and_textile_become_markdown():
    expected = {
        "h2. Steps\n# Run {{make}}\n** *now*": "## Steps\n1. Run `make`\n   - **now**",
        "{code:sh}\n# a *b*\n{code}[Docs|https://a.example]": "```\n# a *b*\n```\n[Docs](https://a.example)",
        'h1. See "this":https://a.example/b.': "# See [this](https://a.example/b).",
        "# A heading in *Markdown*": None,
    }
    found = run("(values) => values.map((value) => toMarkdown(value)?.trim() ?? null)", list(expected))
    assert found == list(expected.values())
