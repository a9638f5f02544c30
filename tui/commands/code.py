from pathlib import Path

import click

from codelearner.tui.commands.console import PATH


@click.command()
@click.argument("path", metavar="PROJECT|FILE", type=PATH)
@click.option("--coder", metavar="NAME", help="Code under this name; a second coder codes blind.")
@click.option("--sheet", metavar="NAME", help="For a workbook FILE, the sheet to read.")
def code(path: Path, coder: str | None, sheet: str | None) -> None:
    """Code segments by keyboard. A FILE opens a set-up screen first."""
    from codelearner.core import Project
    from codelearner.core.project import SUFFIX
    from codelearner.tui import app
    from codelearner.tui.screens.coding import open_desk
    from codelearner.tui.stack import Stack

    stack = Stack()
    if path.is_file():
        from codelearner.tui.screens.setup import SetUp

        stack.push(SetUp(stack, path, path.with_name(path.stem + SUFFIX), coder, sheet))
    else:
        open_desk(stack, Project.open(path, coder))
    app.run(stack)
