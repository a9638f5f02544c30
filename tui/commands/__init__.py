"""The `codelearner` command. Each subcommand is a module here, imported only when it runs."""

import importlib
import signal
import sys
from typing import Any

import click

from codelearner.core.errors import describe
from codelearner.tui.display import shown

COMMANDS = (
    "demo",
    "init",
    "code",
    "status",
    "export",
    "report",
    "apply",
    "add",
    "codebook",
    "configure",
    "share",
    "simulate",
    "evaluate",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            raise click.ClickException(shown(describe(error))) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="codelearner")
def main() -> None:
    """Code short texts by keyboard while a classifier forecasts how many more labels it needs."""
    # An orderly exit removes half-written files and temporary copies of users' text.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
