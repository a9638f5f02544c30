"""What `evaluate` and `simulate` share: a labelled file in, and figures out."""

import shutil
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from codelearner.core.store.settings import DEFAULT_ENCODER
from codelearner.tui.commands.console import PATH
from codelearner.tui.commands.reading import C, reading_options

if TYPE_CHECKING:
    from rich.text import Text

_WIDTHS = 40, 100

_OPTIONS = (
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
    click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Default: 0."),
    click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON."),
)


def study_options(command: C) -> C:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def print_lines(lines: "Callable[[int], list[Text]]") -> None:
    """`lines` is given the width to fit."""
    from rich.console import Console

    width = min(max(shutil.get_terminal_size().columns, _WIDTHS[0]), _WIDTHS[1])
    Console().print(*lines(width), sep="\n", soft_wrap=True)
