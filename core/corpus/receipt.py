"""Telling the user what was read, so that a misreading shows at once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from codelearner.core.corpus.batch import Batch
from codelearner.core.corpus.columns import listed, propose, shortened
from codelearner.core.corpus.label_columns import FileLabels
from codelearner.core.names import counted, folded

_SAMPLES = 3
_MEANS_MISSING = {"na", "n/a", "nan", "null", "#n/a", "-", "."}


@dataclass(frozen=True)
class Receipt:
    rows: int
    segments: int
    """The new segments: none if the file only had labels for those already there."""
    labels: int
    lines: tuple[str, ...]

    @property
    def message(self) -> str:
        return "\n".join(self.lines)


def batch_lines(batch: Batch, text_was_named: bool) -> list[str]:
    roles, columns = batch.roles, batch.columns
    rows = np.flatnonzero(batch.filled)
    shown = sorted({*rows[np.linspace(0, len(rows) - 1, _SAMPLES).astype(int)].tolist()})
    if is_legacy := not batch.facts.get("encoding", "UTF").upper().startswith(("UTF", "ASCII")):
        # Only a text with accents can show that the encoding was guessed wrong.
        accented = (
            row for row in rows[:5000].tolist() if not batch.cells(row)[roles.text].isascii()
        )
        shown = sorted({*shown, *islice(accented, 1)})
    guessed = "" if text_was_named or len(columns) == 1 else " (--text picks another)"
    facts = {
        **batch.facts,
        "columns": listed(columns, 12),
        "text": listed([columns[roles.text]]) + guessed,
        "question": shortened(batch.question),
        "group": "" if roles.group is None else listed([columns[roles.group]]),
        "speaker": "" if roles.speaker is None else listed([columns[roles.speaker]]),
    }
    lines = [
        f"Read {counted(batch.size, 'row')} and {counted(len(columns), 'column')} "
        f"from {batch.name}.",
        *(f"  {name}: {value}" for name, value in facts.items() if value),
        f"{counted(batch.segments, 'segment')} to code ({counted(batch.repeats, 'repeat')}, "
        f"{counted(batch.size - batch.segments, 'blank row')} set aside), such as:",
        *(f"  {shortened(batch.cells(row)[roles.text], 76)}" for row in shown),
    ]
    if is_legacy:
        lines.append("If any letters look wrong, start again and name the --encoding.")
    speaker = propose(columns, []).speaker
    if roles.speaker is None and speaker not in (None, roles.text):
        lines.append("If this is a transcript, --speaker and --group let the machine use context.")
    return lines


def label_lines(found: FileLabels, saved: int, new_codes: Sequence[str], check: bool) -> list[str]:
    lines = [f"Imported {counted(saved, 'label')}."]
    if saved and check:
        lines[0] += " They train the machine and vouch for its accuracy."
    elif saved:
        lines[0] += (
            " They train the machine, but do not vouch for its accuracy "
            "(--random-labels says that they were drawn at random)."
        )
    lines += [f"Left out {reason}: {count:,}." for reason, count in found.left_out.items()]
    if new_codes:
        lines.append(f"{counted(len(new_codes), 'new code')}: {listed(new_codes, 12)}.")
    alike = defaultdict(list)
    for name in found.names:
        alike[folded(name).strip(".,!'\" ").replace("_", " ")].append(name)
        if folded(name) in _MEANS_MISSING and name in new_codes:
            lines.append(f"{name!r} became a code. If it means no label, use --uncoded {name!r}.")
    lines += [
        f"{listed(names)} look alike: merge them if they are one code."
        for names in alike.values()
        if names[1:]
    ]
    return lines
