"""Naming columns, and telling which one the user means."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from statistics import fmean

from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded

# Scripts that are written without spaces count two characters as a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{2}|(?<!\S)\W{0,3}[^\W\d]")
_GROUPS = {"group", "conversation", "dialogue", "dialog", "interview", "transcript", "session"}
_SPEAKERS = {"speaker", "interlocutor", "role"}
_PROSE_WORDS = 1.5
_MOST_LISTED = 40


@dataclass(frozen=True)
class Proposal:
    texts: tuple[int, ...]
    """Every column, the likeliest to hold the text first."""
    plain: bool
    """Whether the first is the only serious candidate."""
    group: int | None
    speaker: int | None

    @property
    def text(self) -> int:
        return self.texts[0]


def propose(
    columns: Sequence[str], rows: Sequence[Sequence[str]], taken: Collection[int] = ()
) -> Proposal:
    """The likely roles of a table's columns, from their names and some of its rows."""
    words = [
        0 if place in taken else _wordiness([row[place] for row in rows])
        for place in range(len(columns))
    ]
    names = [squashed(name).removesuffix("id") for name in columns]
    named = [place for place, name in enumerate(columns) if folded(name) == "text" and words[place]]
    texts = sorted(
        range(len(columns)), key=lambda place: (place not in named, -words[place], place in taken)
    )
    best, second = [*(words[place] for place in texts), 0][:2]
    # A column of people's names is no rival to one of sentences, but a second question is.
    alone = best >= _PROSE_WORDS and (second < _PROSE_WORDS or second < min(2.5, best / 2.5))
    return Proposal(
        tuple(texts),
        len(columns) - len(taken) == 1 or len(named) == 1 or alone,
        next((place for place, name in enumerate(names) if name in _GROUPS), None),
        next((place for place, name in enumerate(names) if name in _SPEAKERS), None),
    )


def matches(
    columns: Sequence[str], name: str, questions: Mapping[str, str] | None = None
) -> list[int]:
    """The columns that answer to a name, under the strictest comparison that finds any."""
    for names in (columns, [(questions or {}).get(column, "") for column in columns]):
        for form in (str, folded, squashed):
            wanted = form(name)
            if wanted and (found := [i for i, other in enumerate(names) if form(other) == wanted]):
                return found
    return []


def find(
    columns: Sequence[str], name: str, option: str, questions: Mapping[str, str] | None = None
) -> int:
    """The one column that the user means by `option name`."""
    found = matches(columns, name, questions)
    if len(found) == 1:
        return found[0]
    if found:
        raise CodeLearnerError(
            f"{name!r} could be {listed(columns[place] for place in found)}: "
            f"give {option} one of them, spelled exactly."
        )
    close = get_close_matches(name, columns, 3) if len(columns) > _MOST_LISTED else []
    choices = listed(dict.fromkeys([*close, *columns]))
    raise CodeLearnerError(f"There is no column {name!r}: give {option} one of {choices}.")


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names as typed, but a blank becomes column_3 and a repeat takes a number."""
    names = [name if name.strip() else f"column_{place}" for place, name in enumerate(names, 1)]
    taken, counts, result = set(names), dict[str, int](), []
    for name in names:
        free = name
        while name in counts and free in taken:
            counts[name] += 1
            free = f"{name}_{counts[name]}"
        counts.setdefault(name, 1)
        taken.add(free)
        result.append(free)
    return tuple(result)


def union(headers: Iterable[Sequence[str]]) -> tuple[list[str], list[list[int]]]:
    """The columns of several tables, each once, and where each table's columns are among them."""
    columns: list[str] = []
    known: dict[str, list[int]] = {}
    places: list[list[int]] = []
    for header in headers:
        used: dict[int, None] = {}
        for name in header:
            alike = known.setdefault(folded(name), [])
            free = [i for i in alike if columns[i] == name or columns[i] not in header]
            place = next((i for i in free if i not in used), len(columns))
            if place == len(columns):
                columns.append(name)
                alike.append(place)
            used[place] = None
        places.append(list(used))
    return columns, places


def spread(rows: Iterable[list[str]], places: Sequence[int], width: int) -> Iterable[list[str]]:
    """One table's rows under the `union` of several tables' columns."""
    if list(places) == list(range(width)):
        return rows
    origin = {place: index for index, place in enumerate(places)}
    origins = [origin.get(place) for place in range(width)]
    return (["" if index is None else row[index] for index in origins] for row in rows)


def listed(names: Iterable[str], most: int = _MOST_LISTED) -> str:
    names = list(names)
    more = f" and {len(names) - most:,} more" if names[most:] else ""
    return ", ".join(repr(shortened(name)) for name in names[:most]) + more


def shortened(text: str, most: int = 100) -> str:
    text = " ".join(text[: 10 * most].split())
    return text if len(text) <= most else f"{text[: most - 3]}..."


def squashed(name: str) -> str:
    """The form in which "Response ID", "response_id" and "ResponseId" are equal."""
    return re.sub("[ _]", "", folded(name))


def _wordiness(cells: Sequence[str]) -> float:
    """Words a cell, discounted where the cells repeat, as the options of a closed question do."""
    cells = [cell[:500] for cell in cells if cell.strip()]
    if not cells:
        return 0
    kinds = set(cells)
    words = fmean(
        0 if cell[0] in "{[" and '"' in cell else len(_WORD.findall(cell)) for cell in kinds
    )
    return words * min(1, 2 * len(kinds) / len(cells))
