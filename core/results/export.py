"""Every source row, with the coders' labels and perhaps the machine's codes."""

import heapq
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from codelearner.core import status_cache
from codelearner.core.corpus.exported import HUMAN
from codelearner.core.errors import CodeLearnerError
from codelearner.core.forecast.plan import FEWEST_CHECKS, STOP
from codelearner.core.forecast.status import Status
from codelearner.core.names import counted
from codelearner.core.progress import Progress, silently
from codelearner.core.results.coded_table import (
    Coded,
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


@dataclass(frozen=True)
class ExportOptions(TableOptions):
    machine: bool = False
    """Fills in machine codes whatever the verdict."""
    human_only: bool = False
    """Leaves them out whatever the verdict."""


def export(
    store: Store, trained: Trained, out: Path, options: ExportOptions, progress: Progress = silently
) -> Summary:
    if options.machine and options.human_only:
        raise CodeLearnerError("Give --machine or --human-only, not both.")
    store.refresh()
    check_destination(out, FORMATS, options.overwrite, store.corpus.batches)
    check_size(out, len(store.corpus))
    status = _status(store, trained, options, progress)
    is_stop = status is not None and status.plan().verdict == STOP
    wanted = status is not None and (options.machine or is_stop)
    training = trained(progress) if wanted else None
    # Nothing is refreshed from here on, so the labels are those that the machine was trained on.
    corpus, ledger, book = store.corpus, store.ledger, store.ledger.codebook
    snapshot, tally = Snapshot.of(ledger, corpus), Counter[str]()
    coded: Iterable[Coded] = [
        Coded(row, book.names(decision.codes), HUMAN, coder=decision.coder)
        for row, decision in sorted(ledger.decisions.items())
    ]
    if training:
        status, left, least = training.status, snapshot.uncoded(corpus), options.min_confidence
        coded = heapq.merge(
            coded, machine_coded(training.machine, corpus, left, least, tally, progress)
        )
    indicators = [code.name for code in book.codes if options.indicators]
    write_table(out, coded_table(corpus, coded, ledger.notes, indicators, progress), options.exact)
    human, machine = len(ledger.decisions), tally["sure"]
    counts = {
        "coded by hand": human,
        "by machine": machine,
        "uncoded": snapshot.left - machine,
        "skipped": len(snapshot.skipped),
        "blank": len(corpus) - corpus.segments,
    }
    parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    lines = [f"Wrote {counted(len(corpus), 'row')} to {out}: {parts}."]
    if snapshot.left and not options.human_only:
        lines.append(_why(status, options.machine, predicted=tally["sure"] + tally["unsure"] > 0))
    lines += machine_lines(tally, options.min_confidence)
    return Summary(len(corpus), human, machine, "\n".join(lines))


def _status(
    store: Store, trained: Trained, options: ExportOptions, progress: Progress
) -> Status | None:
    """The Status, if it could have a bearing. Training is the last resort."""
    snapshot = Snapshot.of(store.ledger, store.corpus)
    if options.human_only or not snapshot.left or not snapshot.labels.any():
        return None
    if not options.machine and snapshot.checks.sum() < FEWEST_CHECKS:
        return None
    return status_cache.load(store.folder, store.stamp()) or trained(progress).status


def _why(status: Status | None, asked: bool, predicted: bool) -> str:
    if asked and not predicted:
        return "There are no machine codes, since it has nothing to learn from: code some first."
    accuracy = status and accuracy_text(status)
    verdict = status.plan().verdict if status else "too early"
    estimate = (
        f"Their estimated accuracy is {accuracy}."
        if accuracy
        else f"Their accuracy is unknown until there are {FEWEST_CHECKS} checks."
    )
    if not predicted:
        return (
            f"Machine codes were left out, since the verdict is '{verdict}'; --machine fills "
            f"them in. {estimate}"
        )
    reason = "since" if verdict == STOP else "as asked, although"
    return f"Machine codes were filled in, {reason} the verdict is '{verdict}'. {estimate}"
