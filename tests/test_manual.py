"""The manual, the docstrings and the public names stay in step."""

import builtins
import doctest
import re
import tomllib
from pathlib import Path

import pytest

import regress

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
TOPICS = sorted(ROOT.glob("docs/*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", ROOT / "examples/README.md", *TOPICS]
PUBLIC = set(dir(regress))
FENCED = re.compile(r"(?ms)^```.*?^```")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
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


def test_index_lists_every_page():
    index = prose(README).split("\n## Manual\n")[1]
    assert [page.name for page in TOPICS if f"(docs/{page.name})" not in index] == []


def test_differences_from_r_are_on_one_page():
    pages = [page.name for page in TOPICS if "differences-from-r" in anchors(page)]
    assert pages == ["differences.md"]


def test_readme_shows_the_python_that_port_writes():
    blocks = dict(re.findall(r"(?ms)^```(\w+)\n(.*?)^```", README.read_text("utf-8")))
    assert regress.port(blocks["r"]).text == blocks["python"]


def test_extra_all_brings_every_optional_part():
    extras = PROJECT["optional-dependencies"]
    parts = sorted(set(extras) - {"all", "test", "lint"})
    assert extras["all"] == [f"regress-stats[{','.join(parts)}]"]


def test_changelog_starts_with_this_version():
    assert re.findall(r"(?m)^## (.*)", prose(ROOT / "CHANGELOG.md"))[0] == PROJECT["version"]
