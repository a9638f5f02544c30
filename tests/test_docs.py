import re
from pathlib import Path

import click
import pytest

from codelearner.tui.actions import ACTIONS
from codelearner.tui.commands import COMMANDS, main
from codelearner.tui.screens.codebook import KEYS

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text() for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    assert f"`codelearner {name}" in PAGES[ROOT / "docs/commands.md"]
    parameters = main.get_command(click.Context(main), name).params
    options = [p.opts[0] for p in parameters if isinstance(p, click.Option)]
    manual = "".join(PAGES.values())
    assert [option for option in options if not re.search(rf"{option}(?![\w-])", manual)] == []


def test_every_key_is_documented():
    coding, codebook = PAGES[ROOT / "docs/keys.md"].split("## The codebook")
    for action in ACTIONS:
        assert (f"| `{action.key_name}` | {action.name} |" if action.key else action.name) in coding
    assert [key for key in KEYS if f"| `{key}` |" not in codebook] == []


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            page = (path.parent / target).resolve() if target else path
            headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in ["", *anchors], (path.name, target, anchor)
        assert path.name == "README.md" or f"(docs/{path.name})" in PAGES[ROOT / "README.md"]


def test_the_api_example_runs(survey, write_csv, tmp_path, monkeypatch):
    write_csv([["answer"], *([text] for text, _ in survey())])
    monkeypatch.chdir(tmp_path)
    example = PAGES[ROOT / "docs/api.md"].split("```python")[1].split("```")[0]
    exec(example.replace('text="answer"', 'text="answer", encoder="off"'), {})
    assert (tmp_path / "coded.csv").read_text(encoding="utf-8-sig").count(",machine,") == 240
