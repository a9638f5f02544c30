"""From a snapshot to a machine and its Status. The API and the trainer process both work here."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from codelearner.core.arrays import Flags
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.forecast.status import Status
from codelearner.core.progress import Progress, silently
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.events import Coding
from codelearner.core.suggestion import Suggestion

if TYPE_CHECKING:
    from codelearner.core.learn.machine import Machine

_SUGGESTED = 3


class Training:
    machine: "Machine"
    status: Status

    def __init__(self, cache: Path) -> None:
        from codelearner.core.learn.workshop import Workshop  # scipy is slow to import

        self._workshop = Workshop(cache)

    def prepare(self, corpus: Corpus, snapshot: Snapshot, progress: Progress = silently) -> None:
        """Makes the sentence vectors. Until this has ended, `retrain` does without them."""
        self._workshop.prepare(corpus, snapshot, progress)

    def retrain(self, corpus: Corpus, snapshot: Snapshot) -> tuple[Status, list[int]]:
        """The Status, and the uncoded rows that would teach the machine most, best first."""
        from codelearner.core.forecast.assess import assess

        vars(self).pop("machine", None)  # a large one should not sit in memory beside the next
        self.machine = self._workshop.train(corpus, snapshot)
        self.status = assess(self.machine)
        return self.status, self.machine.ranking()

    def codings(self, rows: Sequence[int] | None = None) -> list[Coding]:
        """The machine's code ids for some rows, or for all that are left to it."""
        machine = self.machine
        wanted = machine.snapshot.uncoded(machine.corpus) if rows is None else np.array(rows, int)
        return [
            (row, self._ids(chosen))
            for block in machine.predict(machine.corpus, wanted)
            for row, chosen in zip(block.rows.tolist(), block.chosen, strict=True)
        ]

    def suggestions(self, rows: Sequence[int]) -> dict[int, Suggestion]:
        machine, found = self.machine, {}
        ids = [code.id for code in machine.snapshot.codes]
        for block in machine.predict(machine.corpus, np.array(rows, int)):
            for row, chances, chosen in zip(
                block.rows.tolist(), block.probabilities, block.chosen, strict=True
            ):
                best = np.argsort(-chances, kind="stable")[:_SUGGESTED].tolist()
                found[row] = Suggestion(
                    tuple((ids[column], float(chances[column])) for column in best),
                    tuple(self._ids(chosen)),
                    tuple(machine.telling_words(row, best[0])),
                )
        return found

    def slips(self) -> dict[int, list[str]]:
        """Coded rows, the likeliest slip first, each with the machine's code ids for it."""
        return {row: self._ids(chosen) for row, chosen in self.machine.slips().items()}

    def alike(self, text: str, coded_only: bool = False) -> list[int]:
        return self.machine.alike(text, coded_only)

    def _ids(self, chosen: Flags) -> list[str]:
        codes = self.machine.snapshot.codes
        return [codes[column].id for column in chosen.nonzero()[0]]


Trained = Callable[[Progress], Training]
"""Gives a Training that is up to date, retraining only if need be."""
