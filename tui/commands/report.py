"""`codelearner report`: figures to publish."""

from pathlib import Path

import click

from codelearner.core.errors import CodeLearnerError
from codelearner.tui.commands.console import open_project, print_lines, say
from codelearner.tui.commands.options import PATH
from codelearner.tui.progress import progress_bar


@click.command()
@click.argument("folder", metavar="PROJECT", type=PATH)
@click.argument("out", type=PATH, required=False)
@click.option("--json", "json_wanted", is_flag=True, help="Print the report as JSON.")
@click.option("--by", metavar="COL", help="Also give the shares for each value of this column.")
@click.option("--overwrite", is_flag=True, help="Replace OUT if it exists.")
def report(
    folder: Path, out: Path | None, json_wanted: bool, by: str | None, overwrite: bool
) -> None:
    """Report prevalence, accuracy, agreement and methods.

    The report is printed, or saved as OUT, which ends in .html, .md or .json.
    """
    from codelearner.core.results.destination import check_destination
    from codelearner.core.results.report_blocks import report_blocks
    from codelearner.core.results.report_files import FORMATS, as_json, write_report
    from codelearner.tui.results_text import blocks_text

    if out and json_wanted and out.suffix.lower() != ".json":
        raise CodeLearnerError(f"{out} is not a .json file: rename it, or leave out --json.")
    with open_project(folder) as project, progress_bar() as progress:
        if out:
            check_destination(out, list(FORMATS), overwrite, project.corpus.batches)
        made = project.report(by, progress)
    if out:
        write_report(made, out)
        say(f"Wrote {out}.")
    elif json_wanted:
        click.echo(as_json(made).encode(), nl=False)
    else:
        print_lines(lambda width: blocks_text(report_blocks(made), width))
