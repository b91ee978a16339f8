"""The manual's structure, its links and examples, and the references to it from the rest of the project."""

import re
from itertools import pairwise

import pytest

from tests.support.manual import anchors_of, links_in, section_of, tokens_of
from tests.support.needs import ROOT

README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", *MANUAL]
GROUPS = ["Start", "Guides", "Reference", "Internals"]
SOURCE_FOLDERS = [".ci", "benchmarks", "deploy", "genui", "scripts", "static", "studio", "templates", "tests"]
# The look-behind skips other projects' URLs, and paths that only end like one of ours.
REFERENCE = re.compile(r"(?<![\w/.-])docs/[\w-]+\.md(?:#[\w-]+)?")


def is_broken(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return not target.exists() or bool(anchor and anchor not in anchors_of(target))


def source_files():
    nested = (path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*"))
    return [path for path in [*ROOT.iterdir(), *nested] if path.is_file() and path.suffix != ".pyc"]


def printing_examples():
    """Each Python block that is directly followed by a text block, which holds what the Python prints."""
    return [
        pytest.param(code.content, output.content, id=f"{page.name}:{code.map[0] + 1}")
        for page in MANUAL
        for code, output in pairwise(tokens_of(page))
        if (code.info, output.info) == ("python", "text")
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [link for link in links_in(page.read_text("utf-8")) if is_broken(link, page)] == []


def test_the_readme_lists_every_page_in_one_group():
    listed = [link for group in GROUPS for link in links_in(section_of(README, group))]
    assert sorted(listed) == [f"docs/{page.name}" for page in MANUAL]


def test_every_reference_from_the_source_leads_to_a_page_and_heading():
    references = [
        (str(path.relative_to(ROOT)), reference)
        for path in source_files()
        for reference in REFERENCE.findall(path.read_text("utf-8", errors="ignore"))
    ]
    assert ("docker-compose.yml", "docs/deployment.md#docker-compose") in references
    assert [(path, reference) for path, reference in references if is_broken(reference, README)] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_every_path_that_a_page_names_exists(page):
    paths = re.findall(rf"`((?:{'|'.join(map(re.escape, SOURCE_FOLDERS))})/[\w./-]+)[` ]", page.read_text("utf-8"))
    # The architecture page gives the tests of its promises relative to tests/.
    assert [path for path in paths if not ((ROOT / path).exists() or (ROOT / "tests" / path).exists())] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_every_import_that_a_page_shows_works(page):
    for statement in re.findall(r"^from genui\S* import .+$", page.read_text("utf-8"), re.MULTILINE):
        exec(statement, {})


@pytest.mark.parametrize(("code", "output"), printing_examples())
def test_an_example_prints_what_the_manual_shows(code, output, capsys):
    exec(code, {})
    assert capsys.readouterr().out == output
