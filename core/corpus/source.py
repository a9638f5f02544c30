"""The files that the user names, and which of their columns holds what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any, Self

from codelearner.core.corpus.batch import Batch
from codelearner.core.corpus.columns import find, listed, matches, propose
from codelearner.core.corpus.read import read
from codelearner.core.corpus.table import Reading, Roles, Table, chunks
from codelearner.core.disk import AnyPath
from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded
from codelearner.core.progress import Progress, silently

_SAMPLE_CELLS = 20_000


@dataclass(frozen=True)
class Source(Reading):
    paths: tuple[Path, ...] = ()
    group: str | None = None
    speaker: str | None = None
    label: tuple[str, ...] = ()
    """The columns that hold existing labels."""
    uncoded: tuple[str, ...] = ()
    """What a label cell may hold to say that there is no label, such as NA."""
    coder_column: str | None = None
    random_labels: bool = False
    """Whether the labelled rows are a random sample of the file."""
    infer_multi: bool = False
    """Whether a new project may switch to several codes a segment, if the labels plainly ask."""
    match: bool | None = None
    """Whether the rows are segments that the project has already. None: tell from their texts."""
    key: str | None = None
    """The column to match them by, in place of the text. Without labels, those are left out."""

    @classmethod
    def of(cls, paths: AnyPath | Sequence[AnyPath], **options: Any) -> Self:
        """`label` and `uncoded` may each be one name or several."""
        if unknown := sorted(options.keys() - {field.name for field in fields(cls)}):
            raise CodeLearnerError(f"There is no option {unknown[0]!r}: check its spelling.")
        for name in ("label", "uncoded"):
            given = options.get(name) or ()
            options[name] = (given,) if isinstance(given, str) else tuple(given)
        several = [paths] if isinstance(paths, str | PathLike) else paths
        return cls(paths=tuple(map(Path, several)), **options)

    def open(self, like: Batch | None = None, progress: Progress = silently) -> tuple[Table, Roles]:
        """A role that the user left open is filled as in the batch `like`, if the file allows."""
        usual = _role_names(like)
        table = read(self.paths, **{f.name: getattr(self, f.name) for f in fields(Reading)})
        labels = self.label_places(table)
        if table.roles and not self.text:
            text = table.roles.text
        elif self.text:
            option = "--key" if self.text == self.key else "--text"
            text = find(table.columns, self.text, option, table.questions)
        elif found := matches(table.columns, usual.get("text", "")):
            text = found[0]
        else:
            table, text = _likely_text(table, labels)
        if text in labels:
            raise CodeLearnerError(
                f"{table.columns[text]!r} cannot be both text and label: check --text and --label."
            )
        if table.files[1:] and not (self.text or table.roles):
            # Each file must have that column, or its rows would pass for blank.
            return replace(self, text=table.columns[text]).open(like, progress)

        def role(name: str) -> int | None:
            if chosen := getattr(self, name):
                return find(table.columns, chosen, f"--{name}", table.questions)
            own: int | None = getattr(table.roles, name, None)
            return next(iter(matches(table.columns, usual.get(name, ""))), own)

        group, speaker = role("group"), role("speaker")
        if group is None and speaker is not None and table.files[1:] and not table.roles:
            group = len(table.columns) - 1  # each file is a conversation of its own
        return _watched(table, progress), Roles(text, group, speaker)

    def label_places(self, table: Table | Batch) -> list[int]:
        """The label columns. A name that ends in * stands for all that begin so."""
        places: list[int] = []
        for name in self.label:
            stem = folded(name.removesuffix("*"))
            several = [i for i, other in enumerate(table.columns) if folded(other).startswith(stem)]
            if name.endswith("*") and several and not matches(table.columns, name):
                places += several
            else:
                places.append(find(table.columns, name, "--label", table.questions))
        return list(dict.fromkeys(places))


def _role_names(batch: Batch | None) -> dict[str, str]:
    if batch is None:
        return {}
    return {role: batch.columns[at] for role, at in vars(batch.roles).items() if at is not None}


def _likely_text(table: Table, labels: Sequence[int]) -> tuple[Table, int]:
    rows = iter(table.rows)
    sample = list(islice(rows, min(500, max(50, _SAMPLE_CELLS // len(table.columns)))))
    proposal = propose(table.columns, sample, labels)
    if sample and not proposal.plain:
        raise CodeLearnerError(
            f"It is not plain which column of {table.name} holds the text: give --text one of "
            f"{listed(table.columns[place] for place in proposal.texts)}."
        )
    return replace(table, rows=chain(sample, rows)), proposal.text


def _watched(table: Table, progress: Progress) -> Table:
    def reported() -> Iterator[list[list[str]]]:
        done = 0
        for chunk in chunks(table.rows):
            progress(f"Reading {table.name}", done := done + len(chunk), 0)
            yield chunk

    return replace(table, rows=chain.from_iterable(reported()))
