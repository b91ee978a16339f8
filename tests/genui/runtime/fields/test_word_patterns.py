import pytest

from tests.support.modules import evaluator

run = evaluator("fields/word-patterns.js")
run_on_vocabulary = evaluator("fields/vocabulary.js")


@pytest.mark.parametrize(
    ("words", "name", "expected"),
    [
        ("price colou?r", "base color", True),
        ("price (?:net_)?total", "total", True),
        ("price [kmg]b", "size mb", True),
        ("price \\w{3,}nr", "kundennr", True),
        ("price (?:lat|lng)", "lng", True),
        ("price s?he", "he", True),
        ("price total", "totally", False),
        ("price total", "name", False),
    ],
)
def test_a_word_matches_with_or_without_its_optional_parts(words, name, expected):
    assert run("(words, name) => has(words).test(name)", words, name) is expected


def test_every_pattern_answers_as_a_plain_one_does_on_all_the_words_of_the_vocabulary():
    compared, differing = run_on_vocabulary("""() => {
        const patterns = [...Object.keys(globalThis).map((key) => globalThis[key]), ...Object.values(ROLE_NAMES)]
            .flat().filter((each) => each instanceof RegExp && each.constructor !== RegExp);
        const words = (pattern) => pattern.source.match(/[a-z]+(?: [a-z]+)*/g) ?? [];
        const names = [...new Set(patterns.flatMap(words).flatMap((word) => [word, word.slice(0, -1), `a ${word}`]))];
        const differs = (pattern) => names.some((name) => pattern.test(name) !== (pattern.exec(name) !== null));
        return [patterns.length, patterns.filter(differs).map(String)];
    }""")
    assert compared > 100
    assert differing == []
