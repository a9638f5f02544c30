"""`codelearner evaluate`: the paper's study, on a labelled file."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from codelearner.tui.commands.console import print_json, print_lines, say
from codelearner.tui.commands.options import PATH, given, study_options
from codelearner.tui.progress import progress_bar

_count = partial(click.option, type=click.IntRange(1), metavar="N")


@click.command()
@study_options
@click.option(
    "--learner",
    "learners",
    metavar="NAME",
    multiple=True,
    default=["auto"],
    help="auto (the default), bmc-c2, bmc-w1, svm, tap, svm-isa or tap-isa. Repeat it to compare.",
)
@_count("--max", "largest", help="The largest training size. Default: to suit file and learner.")
@_count("--step", help="From one training size to the next. Default: a twentieth of --max.")
@_count("--test-size", help="Default: a fifth of the file, up to 1,000.")
@_count("--reps", help="Samples at each size. Default: to suit file and learner.")
@click.option("--scores", type=PATH, metavar="OUT", help="Write every single score to this CSV.")
@click.option("--overwrite", is_flag=True, help="Replace the --scores file if it exists.")
def evaluate(
    file: Path,
    learners: tuple[str, ...],
    encoder: str,
    scores: Path | None,
    overwrite: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Measure learning curves on a labelled file, and how well three formulas predict them."""
    from codelearner.core.disk import whole_file
    from codelearner.core.importing import Source
    from codelearner.core.results.destination import check_destination
    from codelearner.core.study.design import design_for
    from codelearner.core.study.labelled import open_labelled
    from codelearner.core.study.study import learner_names, run_study
    from codelearner.tui.study_text import study_text

    names = learner_names(learners)
    asked = {name: options.pop(name) for name in ("largest", "step", "test_size", "reps", "seed")}
    with open_labelled(Source.of(file, **options)) as labelled, progress_bar() as progress:
        if scores:
            check_destination(scores, [".csv"], overwrite, labelled.corpus.batches)
        design = design_for(len(labelled.rows), len(labelled.codes), names, **given(asked))
        study = run_study(labelled, names, design, encoder, progress)
    if as_json:
        print_json(study.document())
    else:
        print_lines(partial(study_text, study))
    if scores:
        with whole_file(scores) as draft:
            study.write_scores(draft)
        say(f"Wrote every score to {scores}.")
