"""The manual's commands parse, and its links lead somewhere."""

import importlib.util
import re
import shlex
from pathlib import Path

import pytest

from mctsplay.cli.main import main
from mctsplay.cli.options import ENGINE_OPTIONS, engine_spec

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
each_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)


def prose_of(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def commands_of(page):
    """Those in sh blocks, after a prompt in any other block, and alone in a table's first column."""
    lines = re.findall(r"^\| `(mctsplay\b[^`]*)` \|", prose_of(page), re.MULTILINE)
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        lines += text.splitlines() if language == "sh" else re.findall(r"^\$ (.*)", text, re.MULTILINE)
    commands = (shlex.split(part, comments=True) for line in lines for part in re.split(r" && | \| ", line))
    return [words for words in commands if words]


def parse(name, *arguments):
    with main.make_context("mctsplay", [name]) as context:
        given = main.get_command(context, name).make_context(name, list(arguments), context).params
    engine_spec(**{option: given[option] for option in ENGINE_OPTIONS if given.get(option) is not None})
    for spec in (*given.get("specs", ()), *map(given.get, ("black", "white", "against"))):
        engine_spec(spec)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_commands_parse(page):
    for program, *arguments in commands_of(page):
        if Path(program).name == "mctsplay" and arguments:
            parse(*arguments)
        elif program == "python" and arguments[0] == "-m":
            assert importlib.util.find_spec(arguments[1])


@each_page
def test_scripts_and_modules_exist(page):
    named = re.findall(
        r"\b(?:ai|benchmarks|cli|docs|games|sgf|tests|tui)/[\w/]+\.py", page.read_text("utf-8")
    )
    assert [path for path in named if not (ROOT / path).exists()] == []


@each_page
def test_links_resolve(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_readme_links_to_every_page():
    readme = prose_of(ROOT / "README.md")
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_commands_are_found_in_each_kind_of_place():
    assert ["mctsplay", "learn"] in commands_of(ROOT / "README.md")
    assert ["mctsplay", "learn", "phases"] in commands_of(ROOT / "docs" / "learning.md")
    assert ["mctsplay", "sweep"] in [words[:2] for words in commands_of(ROOT / "docs" / "curves.md")]
