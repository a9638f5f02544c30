"""Coding another file with a project's machine."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from codelearner.core.corpus.corpus import Corpus, scratch_corpus
from codelearner.core.corpus.source import Source
from codelearner.core.disk import AnyPath
from codelearner.core.errors import CodeLearnerError
from codelearner.core.importing import require_text
from codelearner.core.names import counted
from codelearner.core.progress import Progress, silently
from codelearner.core.results.coded_table import (
    Summary,
    TableOptions,
    accuracy_text,
    coded_table,
    machine_coded,
    machine_lines,
)
from codelearner.core.results.destination import check_destination
from codelearner.core.results.writers import FORMATS, check_size, write_table
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.store import Store
from codelearner.core.training import Trained


def apply(
    store: Store,
    trained: Trained,
    paths: AnyPath | Sequence[AnyPath],
    out: Path,
    progress: Progress = silently,
    **given: Any,
) -> Summary:
    """`given` are fields of `TableOptions` or `Source`."""
    writing = {field.name for field in fields(TableOptions)} & given.keys()
    options = TableOptions(**{name: given.pop(name) for name in writing})
    source = Source.of(paths, **given)
    store.refresh()
    if not Snapshot.of(store.ledger, store.corpus).labels.any():
        raise CodeLearnerError("The project has no labels to learn from: code some segments first.")
    with scratch_corpus(*source.open(store.corpus.batches[-1], progress)) as corpus:
        batch = require_text(corpus.batches[0])
        check_destination(out, FORMATS, options.overwrite, [batch, *store.corpus.batches])
        check_size(out, len(corpus))
        training, tally, least = trained(progress), Counter[str](), options.min_confidence
        rows = np.flatnonzero(corpus.filled)
        coded = machine_coded(training.machine, corpus, rows, least, tally, progress)
        indicators = [code.name for code in training.machine.snapshot.codes if options.indicators]
        write_table(out, coded_table(corpus, coded, {}, indicators, progress), options.exact)
    accuracy = accuracy_text(training.status)
    lines = [
        f"Wrote {counted(batch.size, 'row')} to {out}: {tally['sure']:,} coded by machine from "
        f"the column {batch.columns[batch.roles.text]!r}, {batch.size - batch.segments:,} blank.",
        f"The project's estimated accuracy, {accuracy}, was not measured on this file."
        if accuracy
        else "The project has no estimate of accuracy, and accuracy was not measured on this file.",
        *machine_lines(tally, least),
        *_missing_context(store.corpus, corpus),
    ]
    return Summary(batch.size, 0, tally["sure"], "\n".join(lines))


def _missing_context(ours: Corpus, theirs: Corpus) -> list[str]:
    learned, given = ours.batches[-1].roles, theirs.batches[0].roles
    return [
        f"The machine learned with a {role} column, and may do worse without: give --{role}."
        for role in ("group", "speaker")
        if getattr(learned, role) is not None and getattr(given, role) is None
    ]
