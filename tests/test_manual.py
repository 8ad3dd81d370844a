"""The manual, the docstrings and the public names stay in step."""

import builtins
import doctest
import re
from pathlib import Path

import pytest

import regress

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]
PUBLIC = set(regress.__all__)
FENCED = re.compile(r"(?ms)^```.*?^```")
CODE = re.compile(r"`([^`\n]+)`")


def names_in_porting_table():
    """The functions called and the classes named in the Python column, outside its strings."""
    guide = (ROOT / "docs/porting.md").read_text("utf-8")
    tables = guide.split("\n## From R to Python\n")[1].split("\n## ")[0]
    rows = [re.split(r"(?<!\\)\|", line) for line in tables.splitlines() if line.startswith("|")]
    names = set()
    for code in (code for row in rows for code in CODE.findall(row[2])):
        bare = re.sub(r'"[^"]*"', "", code)
        names.update(re.findall(r"(?<![\w.])(\w+)\(", bare), re.findall(r"^\w+$", bare))
    return names


def test_porting_table_has_every_public_name():
    assert PUBLIC - names_in_porting_table() == set()


def test_porting_table_has_only_names_that_exist():
    assert names_in_porting_table() - PUBLIC - set(dir(builtins)) == set()


def test_every_public_name_has_a_docstring_with_an_example():
    examples = doctest.DocTestParser().get_examples
    assert [name for name in PUBLIC if not examples(getattr(regress, name).__doc__ or "")] == []


def test_no_public_name_shadows_a_built_in():
    assert PUBLIC & set(dir(builtins)) == set()


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_and_pictures_exist(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)", CODE.sub("", prose(page)))
    assert [link for link in links if not leads_somewhere(link, page)] == []
