"""Bringing files into a project: new segments, their labels, or labels for segments it has."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from codelearner.core.corpus.batch import Batch
from codelearner.core.corpus.columns import find, listed
from codelearner.core.corpus.corpus import Corpus, scratch_corpus
from codelearner.core.corpus.label_columns import (
    ARROW,
    FileLabel,
    FileLabels,
    exported_coder,
    read_labels,
)
from codelearner.core.corpus.matching import match_rows, without_known
from codelearner.core.corpus.receipt import Receipt, batch_lines, label_lines
from codelearner.core.corpus.source import Source
from codelearner.core.corpus.table import Roles, Table
from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import counted
from codelearner.core.progress import Progress, silently
from codelearner.core.store import edits
from codelearner.core.store.codebook import Code, Codebook, Edit
from codelearner.core.store.edits import NewCode
from codelearner.core.store.events import Draw
from codelearner.core.store.labels import opinions
from codelearner.core.store.store import Store

__all__ = ["Receipt", "Source", "bring_in", "labelled_corpus", "require_text"]


def bring_in(store: Store, source: Source, coder: str, progress: Progress = silently) -> Receipt:
    store.refresh()
    batches = store.corpus.batches
    if batches and source.key and source.label:  # then the sheet need not have the texts
        source = replace(source, text=source.key)
    table, roles = source.open(batches[-1] if batches else None, progress)
    if not source.label and (source.match or source.coder_column):
        raise CodeLearnerError("Name the column that holds the labels with --label.")
    if batches and source.key and not source.label:
        table = without_known(table, store.corpus, source.key)
    if not (batches and source.label) or source.match is False:
        return _add_batch(store, table, roles, source, coder)
    with scratch_corpus(table, roles) as scratch:
        sheet = require_text(scratch.batches[0])
        places = match_rows(sheet, store.corpus, source.key, source.label_places(sheet))
        if source.match or source.key or len(places) > sheet.segments / 2:
            return _add_labels(store, sheet, places, source, coder)
        return _add_batch(store, replace(table, rows=sheet), roles, source, coder)


@contextmanager
def labelled_corpus(source: Source) -> Iterator[tuple[Corpus, dict[int, tuple[str, ...]]]]:
    """A file that belongs to no project, with the code names of each labelled row."""
    with scratch_corpus(*source.open()) as corpus:
        found = read_labels(require_text(corpus.batches[0]), source)
        yield corpus, {label.row: label.names for label in found.labels}


def require_text(batch: Batch) -> Batch:
    if not batch.size:
        raise CodeLearnerError(
            f"{batch.name} has a header but no rows: check the file, or give --header-row 0 if "
            "its first row is data."
        )
    if not batch.segments:
        raise CodeLearnerError(
            f"{batch.name} has no text in {listed([batch.columns[batch.roles.text]])}: check the "
            "file, or name another column with --text."
        )
    return batch


def _add_batch(store: Store, table: Table, roles: Roles, source: Source, coder: str) -> Receipt:
    typed = store.ledger.settings.show if not store.corpus.batches else ()
    show = tuple(table.columns[find(table.columns, c, "--show", table.questions)] for c in typed)
    infer_multi = source.infer_multi and not store.corpus.batches
    with store.adding(table, roles) as (batch, start):
        require_text(batch)
        if source.match is not False:
            _check_is_new(batch, store.corpus.batches[:-1])
        lines, saved = batch_lines(batch, bool(source.text or table.roles)), 0
        if source.label:
            found = read_labels(batch, source)
            check = source.random_labels or len(found.labels) == batch.segments
            placed = [FileLabel(start + row, names, who) for row, names, who in found.labels]
            if infer_multi and found.plainly_multi and not store.ledger.settings.multi:
                store.record(coder, "configure", settings={"multi": True})
                lines.append("Some rows have several codes, so the project allows that (--multi).")
            _check_codes(store, batch, found)
            saved, new_codes = _record(store, found.names, placed, coder, check)
            lines += label_lines(found, saved, new_codes, check)
        if show != typed:
            store.record(coder, "configure", settings={"show": list(show)})
    return Receipt(batch.size, batch.segments, saved, tuple(lines))


def _add_labels(
    store: Store, sheet: Batch, places: dict[int, int], source: Source, coder: str
) -> Receipt:
    if not (source.match or source.coder_column):
        # Under another name, an export's own labels would pass for a second coder who agrees.
        source = replace(source, coder_column=exported_coder(sheet, source))
    found = read_labels(sheet, source)
    lost = [str(label.row + 1) for label in found.labels if label.row not in places]
    mend = "name a column that identifies rows with --key, or add new segments with --new"
    if len(lost) > len(found.labels) / 2:
        raise CodeLearnerError(
            f"{len(lost):,} of the {len(found.labels):,} labelled rows in {sheet.name} match no "
            f"one segment of the project: {mend}."
        )
    found = replace(found, labels=[label for label in found.labels if label.row in places])
    placed: dict[tuple[int, str], FileLabel] = {}
    for row, names, who in found.labels:
        first = placed.setdefault((places[row], who), FileLabel(places[row], names, who))
        if set(first.names) != set(names):
            raise CodeLearnerError(
                f"Row {row + 1:,} of {sheet.name} gives a segment a second, different label: keep "
                "one, tell the rows apart with --key, or name the --coder-column."
            )
    check = source.random_labels or len({row for row, _ in placed}) == store.corpus.segments
    with store.writing():
        _check_codes(store, sheet, found)
        saved, new_codes = _record(store, found.names, list(placed.values()), coder, check)
    coders = listed(dict.fromkeys(who or coder for _, who in placed), 12) or repr(coder)
    lines = [
        f"Matched {counted(len(found.labels), 'labelled row')} of {sheet.name} to segments in "
        f"the project, for {coders}.",
        *label_lines(found, saved, new_codes, check),
    ]
    if saved < len(placed):
        lines.append(f"Already on record: {counted(len(placed) - saved, 'label')}.")
    if lost:
        rows = ", ".join(lost[:10]) + ", ..." * (len(lost) > 10)
        lines.append(f"Not matched, so left out: {counted(len(lost), 'row')} ({rows}); {mend}.")
    return Receipt(sheet.size, 0, saved, tuple(lines))


def _check_is_new(batch: Batch, earlier: Sequence[Batch]) -> None:
    """A survey that is downloaded again has the old responses too, which would count twice."""
    for other in earlier:
        is_same_kind = (other.columns, other.roles.text) == (batch.columns, batch.roles.text)
        # With no other column, a common answer could not be told from a repeated row.
        if is_same_kind and (
            batch.sha256 == other.sha256 or (batch.columns[1:] and batch.overlap(other) > 0.5)
        ):
            raise CodeLearnerError(
                f"{batch.name} repeats rows that the project has from {other.name}: add only the "
                "others by naming an id column with --key, or add them all with --new."
            )


def _check_codes(store: Store, batch: Batch, found: FileLabels) -> None:
    names = found.names
    if len(names) > edits.MOST_CODES or any(len(name) > edits.LONGEST_NAME for name in names):
        raise CodeLearnerError(
            f"The labels in {batch.name} do not look like codes (the limits are "
            f"{edits.MOST_CODES:,} codes of {edits.LONGEST_NAME} characters): check --label."
        )
    several = next((label for label in found.labels if label.names[1:]), None)
    if several and not store.ledger.settings.multi:
        raise CodeLearnerError(
            f"Row {several.row + 1:,} of {batch.name} has the codes {listed(several.names, 3)}, "
            "but the project takes one a segment: give --multi to 'init' or 'configure'."
        )


def _record(
    store: Store, names: Sequence[str], labels: list[FileLabel], coder: str, check: bool
) -> tuple[int, list[str]]:
    """Saves the labels that are news. Returns their number, and the codes that they added."""
    ledger, before = store.ledger, store.ledger.codebook
    made = _missing_codes(before, names)
    book = before.edited(made)
    id_of = {name: (_known(book, name) or book.named(name)).id for name in names}
    # Learners take the order of labels for the passing of time, and files are often sorted.
    random.Random(ledger.settings.seed).shuffle(labels)
    by_coder: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
    for row, some, who in labels:
        ids, who = [id_of[name] for name in some], who or coder
        had = opinions(ledger.labels[row]).get(who) if row in ledger.labels else None
        if had is None or book.resolve(had) != book.resolve(ids):
            by_coder[who].append((row, ids))
    for who in sorted(by_coder, key=lambda who: (who != coder, who)):
        store.record(who, "import", codes=made, labels=by_coder[who], draw=Draw.IMPORT, check=check)
        made = []
    new_codes = [code.name for code in book.codes if code.id not in before.by_id]
    return sum(map(len, by_coder.values())), new_codes


def _missing_codes(book: Codebook, names: Sequence[str]) -> list[Edit]:
    """A new parent->child keeps its whole name, since two parents may have a child alike."""
    wanted: dict[str, NewCode] = {}
    for name in names:
        path, parent = name.split(ARROW), ""
        for depth in range(len(path)):
            step = ARROW.join(path[: depth + 1])
            if not (code := _known(book, step)):
                wanted.setdefault(step, NewCode(step, parent=parent))
            parent = code.name if code else step
    return edits.load(book, wanted.values())


def _known(book: Codebook, name: str) -> Code | None:
    """The code of that name or, for parent->child, the one called child under that parent."""
    above, _, last = name.rpartition(ARROW)
    code, child = book.find(name), book.find(last)
    if not code and above and child and (parent := book.parent_of(child)):
        return child if parent == _known(book, above) else None
    return code
