"""The options for reading files, and for writing coded ones, that several commands take."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from codelearner.core.corpus.table import SPLITS
from codelearner.core.errors import CodeLearnerError
from codelearner.core.store.settings import parse_target

C = TypeVar("C", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[C], C]:
    def decorate(command: C) -> C:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _confidence(context: click.Context, option: click.Parameter, value: str | None) -> float:
    try:
        return 0.0 if value in (None, "0") else parse_target(str(value))
    except CodeLearnerError as error:
        raise click.BadParameter("give a share or a percentage, such as 0.8 or 80.") from error


reading_options = _together(
    click.option("--text", metavar="COL", help="The column to code. Default: the obvious one."),
    click.option("--group", metavar="COL", help="The column that names each conversation."),
    click.option("--speaker", metavar="COL", help="The column that names who is speaking."),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet, by name or number."),
    click.option(
        "--split",
        type=click.Choice(SPLITS, case_sensitive=False),
        help="How to cut documents into segments. Default: as their layout suggests.",
    ),
    click.option("--encoding", metavar="NAME", help="Such as utf-8 or cp1252. Default: detected."),
    click.option(
        "--header-row",
        type=click.IntRange(0, 10_000),
        metavar="N",
        help="The row that names the columns, or 0 for none. Default: detected.",
    ),
)

label_options = _together(
    click.option(
        "--label",
        metavar="COL",
        multiple=True,
        help="A column of existing labels. Repeat it, or write 'Code*', for several.",
    ),
    click.option(
        "--uncoded", metavar="TEXT", multiple=True, help="A label that means no label, such as NA."
    ),
    click.option(
        "--random-labels",
        is_flag=True,
        help="The labelled rows were drawn at random, so they vouch for accuracy.",
    ),
    click.option("--coder", metavar="NAME", help="Whose labels these are. Default: yours."),
    click.option("--coder-column", metavar="COL", help="The column that names each label's coder."),
)

writing_options = _together(
    click.option(
        "--min-confidence",
        metavar="SHARE",
        callback=_confidence,
        help="Leave machine codes empty below this confidence, such as 0.8.",
    ),
    click.option("--indicators", is_flag=True, help="Add a 0/1 column for each code."),
    click.option(
        "--exact",
        is_flag=True,
        help="CSV and TSV for programs: no guard against formulas, no byte-order mark.",
    ),
    click.option("--overwrite", is_flag=True, help="Replace OUT if it exists."),
)
