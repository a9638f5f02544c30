"""The options that several commands take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from codelearner.core.corpus.table import SPLITS
from codelearner.core.errors import CodeLearnerError
from codelearner.core.store.settings import DEFAULT_ENCODER, MEASURES, ORDERS, parse_target

C = TypeVar("C", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that the user typed."""
    return {name: value for name, value in options.items() if value is not None and value != ()}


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


def _target(context: click.Context, option: click.Parameter, value: str | None) -> float | None:
    return None if value is None else parse_target(value)


def _encoder(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    """A folder is kept as its full path, so that the project opens from anywhere."""
    return (
        str(Path(value).resolve()) if value and value != "off" and Path(value).is_dir() else value
    )


seed_option = click.option("--seed", type=click.IntRange(0), metavar="N", help="Default: 0.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")

loop_options = _together(
    click.option("--target", metavar="PERCENT", callback=_target, help="Default: 80."),
    click.option(
        "--budget",
        type=click.IntRange(1),
        metavar="N",
        help="The most labels you would give. Default: half the segments, up to 2,000.",
    ),
    click.option("--retrain-every", type=click.IntRange(1), metavar="N", help="Default: 20."),
    click.option(
        "--order", type=click.Choice(ORDERS, case_sensitive=False), help="Default: random."
    ),
    click.option("--learner", metavar="NAME", help="auto (the default), bmc-c2, bmc-w1, svm, tap."),
)

settings_options = _together(
    loop_options,
    click.option(
        "--measure",
        type=click.Choice(MEASURES, case_sensitive=False),
        help="What the target is a value of. Default: accuracy.",
    ),
    click.option(
        "--encoder",
        metavar="MODEL",
        callback=_encoder,
        help="A sentence encoder on the Hugging Face hub, a folder, or off.",
    ),
    click.option("--multi/--no-multi", default=None, help="Allow several codes a segment."),
    click.option("--scale/--no-scale", default=None, help="The codes are a rating scale."),
    click.option("--suggestions/--no-suggestions", default=None, help="Show the likeliest codes."),
    click.option("--show", metavar="COL", multiple=True, help="A column to show with the text."),
)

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

study_options = _together(
    click.argument("file", type=PATH),
    click.option(
        "--label",
        metavar="COL",
        multiple=True,
        required=True,
        help="The column of known codes. Repeat it, or write 'Code*', for several.",
    ),
    click.option("--uncoded", metavar="TEXT", multiple=True, help="A label to leave out, as NA."),
    reading_options,
    click.option(
        "--encoder",
        metavar="MODEL",
        default=DEFAULT_ENCODER,
        help="The sentence encoder of the auto learner: a hub model, a folder, or off.",
    ),
    seed_option,
    json_option,
)
