"""Which column the user means."""

from collections.abc import Sequence

from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded


def find(columns: Sequence[str], name: str, option: str) -> int:
    for index, column in enumerate(columns):
        if folded(column) == folded(name):
            return index
    raise CodeLearnerError(f"There is no column {name!r}: give {option} one of {columns}.")
