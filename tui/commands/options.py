"""The options for a project's settings, which `init` and `configure` both take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from codelearner.core.store.settings import MEASURES, ORDERS, parse_target

C = TypeVar("C", bound=Callable[..., Any])


def _target(context: click.Context, option: click.Parameter, value: str | None) -> float | None:
    return None if value is None else parse_target(value)


def _encoder(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    """A folder is kept as its full path, so that the project opens from anywhere."""
    return (
        str(Path(value).resolve()) if value and value != "off" and Path(value).is_dir() else value
    )


_SETTINGS = (
    click.option("--target", metavar="PERCENT", callback=_target, help="Default: 80."),
    click.option(
        "--measure",
        type=click.Choice(MEASURES, case_sensitive=False),
        help="What the target is a value of. Default: accuracy.",
    ),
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


def settings_options(command: C) -> C:
    for option in reversed(_SETTINGS):
        command = option(command)
    return command


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that the user typed."""
    return {name: value for name, value in options.items() if value is not None and value != ()}
