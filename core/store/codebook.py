"""The codes, as the edits so far have left them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded

Edit = Mapping[str, Any]
"""A code's id and the fields that change."""


@dataclass(frozen=True)
class Code:
    id: str
    name: str
    key: str = ""
    definition: str = ""
    parent: str = ""
    """The id of the code that it is grouped under."""
    retired: bool = False
    """No longer offered or predicted. Its labels stay."""
    merged_into: str = ""
    """The id of the code that its labels now count as."""


@dataclass(frozen=True)
class Codebook:
    by_id: Mapping[str, Code]
    """Every code there has been, merged ones too, oldest first."""

    def edited(self, edits: Iterable[Edit]) -> "Codebook":
        codes = dict(self.by_id)
        for edit in edits:
            if edit["id"] in codes:
                codes[edit["id"]] = replace(codes[edit["id"]], **edit)
            elif "name" in edit:
                codes[edit["id"]] = Code(**edit)
        return Codebook(codes)

    def untangled(self) -> "Codebook":
        """One coder's undo can bring back a name or a key that another has taken since."""
        names, keys = set(), {""}
        edits: list[Edit] = []
        for code in self.codes:
            if folded(code.name) in names:
                edits.append({"id": code.id, "name": f"{code.name} {code.id[:6]}"})
            if not code.retired and code.key in keys:
                edits.append({"id": code.id, "key": ""})
            names.add(folded(code.name))
            keys.add("" if code.retired else code.key)
        return self.edited(edits)

    @cached_property
    def codes(self) -> tuple[Code, ...]:
        """The codes that a label can have, retired ones included."""
        return tuple(code for code in self.by_id.values() if code.merged_into not in self.by_id)

    @cached_property
    def active(self) -> tuple[Code, ...]:
        """The codes on offer."""
        return tuple(code for code in self.codes if not code.retired)

    @cached_property
    def by_key(self) -> Mapping[str, Code]:
        return {code.key: code for code in self.active if code.key}

    def find(self, name: str) -> Code | None:
        return self._by_name.get(folded(name))

    def named(self, name: str) -> Code:
        if code := self.find(name):
            return code
        close = get_close_matches(folded(name), self._by_name, 1)
        mend = f"did you mean {self._by_name[close[0]].name!r}?" if close else "add it first."
        raise CodeLearnerError(f"The codebook has no code {name!r}: {mend}")

    def resolve(self, ids: Iterable[str]) -> tuple[Code, ...]:
        """What a label's code ids stand for after merges, in the codebook's order."""
        return tuple(self.codes[place] for place in sorted({self._places[id] for id in ids}))

    def names(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(code.name for code in self.resolve(ids))

    def parent_of(self, code: Code) -> Code | None:
        parent = self.resolve([code.parent])[0] if code.parent in self.by_id else None
        return None if parent == code else parent

    def outline(self) -> list[tuple[int, Code]]:
        """Each code with its depth, children after their parent."""
        children: dict[Code | None, list[Code]] = {}
        for code in self.codes:
            children.setdefault(self.parent_of(code), []).append(code)
        lines: dict[Code, int] = {}
        # The codes themselves come last, in case two coders' edits closed a loop of parents.
        waiting = [(0, code) for code in reversed([*children.get(None, []), *self.codes])]
        while waiting:
            depth, code = waiting.pop()
            if code not in lines:
                lines[code] = depth
                waiting += [(depth + 1, child) for child in reversed(children.get(code, []))]
        return [(depth, code) for code, depth in lines.items()]

    @cached_property
    def _by_name(self) -> dict[str, Code]:
        return {folded(code.name): code for code in self.codes}

    @cached_property
    def _places(self) -> dict[str, int]:
        standing = {code.id: place for place, code in enumerate(self.codes)}
        places = {}
        for id, code in self.by_id.items():
            while code.id not in standing:
                code = self.by_id[code.merged_into]
            places[id] = standing[code.id]
        return places
