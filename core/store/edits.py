"""The rules of changing a codebook. Each function returns edits for an event, or refuses."""

from collections.abc import Iterable
from dataclasses import dataclass

from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded
from codelearner.core.store.codebook import Code, Codebook, Edit
from codelearner.core.store.events import new_id

_LATER_KEYS = "abcdefghijklmnopqrstuvwxyz0"
KEYS = "123456789" + _LATER_KEYS
MOST_CODES = 1000
LONGEST_NAME = 200


@dataclass(frozen=True)
class NewCode:
    """A code as a user or a codebook file gives it."""

    name: str
    definition: str = ""
    key: str = ""
    parent: str = ""
    """The parent's name."""
    retired: bool = False


def names_in(typed: str) -> list[str]:
    """A list of codes as people type it, with commas or, if a name has one, semicolons."""
    return [name.strip() for name in typed.split(";" if ";" in typed else ",") if name.strip()]


def load(codebook: Codebook, wanted: Iterable[NewCode]) -> list[Edit]:
    """Adds the codes that are missing, and gives the rest any definition, key or parent stated."""
    wanted = list(wanted)
    reserved = "".join(new.key for new in wanted)
    retired = {new.name for new in wanted if new.retired}
    offered = [*(code.name for code in codebook.active), *(n.name for n in wanted if not n.retired)]
    if len(set(map(folded, offered))) > len(KEYS):
        reserved += _LATER_KEYS  # too many for a key each: letters will find them by name
    edits: list[Edit] = []

    def make(more: list[Edit]) -> None:
        nonlocal codebook
        edits.extend(more)
        codebook = codebook.edited(more)

    for name in [new.name for new in wanted] + [new.parent for new in wanted if new.parent]:
        if not codebook.find(name):
            make(add(codebook, name, KEYS if name in retired else reserved))
            make(retire(codebook, name) if name in retired else [])
    for new in wanted:
        if new.definition:
            make(define(codebook, new.name, new.definition))
        if new.key and not new.retired:
            make(rekey(codebook, new.name, new.key))
        if new.parent:
            make(group(codebook, new.name, new.parent))
    return edits


def add(codebook: Codebook, name: str, reserved: str = "") -> list[Edit]:
    if len(codebook.codes) >= MOST_CODES:
        raise CodeLearnerError(
            f"A codebook holds at most {MOST_CODES:,} codes: merge some, or check that the label "
            "column holds codes."
        )
    return [{"id": new_id(), "name": _free(codebook, name), "key": _spare(codebook, reserved)}]


def rename(codebook: Codebook, name: str, new_name: str) -> list[Edit]:
    code = codebook.named(name)
    return [{"id": code.id, "name": _free(codebook, new_name, code)}]


def define(codebook: Codebook, name: str, definition: str) -> list[Edit]:
    return [{"id": codebook.named(name).id, "definition": definition.strip()}]


def rekey(codebook: Codebook, name: str, key: str) -> list[Edit]:
    """A code that has the key already gets the one that is given up."""
    code = codebook.named(name)
    if key and key not in set(KEYS):
        raise CodeLearnerError(f"{key!r} cannot be a key: use one digit or lower-case letter.")
    holder = codebook.by_key.get(key, code)
    return [{"id": holder.id, "key": "" if code.retired else code.key}, {"id": code.id, "key": key}]


def group(codebook: Codebook, name: str, parent: str) -> list[Edit]:
    """With no parent, the code goes back to the top level."""
    code, above = codebook.named(name), codebook.named(parent) if parent else None
    if above and _is_within(codebook, above, code):
        raise CodeLearnerError(f"{name!r} cannot go under itself or its child: pick another code.")
    return [{"id": code.id, "parent": above.id if above else ""}]


def merge(codebook: Codebook, name: str, into: str) -> list[Edit]:
    code, kept = codebook.named(name), codebook.named(into)
    if code == kept:
        raise CodeLearnerError(f"{name!r} cannot be merged into itself: pick another code.")
    edits: list[Edit] = [{"id": code.id, "merged_into": kept.id}]
    if _is_within(codebook, kept, code):
        edits.append({"id": kept.id, "parent": code.parent})
    return edits


def retire(codebook: Codebook, name: str) -> list[Edit]:
    return [{"id": codebook.named(name).id, "retired": True}]


def restore(codebook: Codebook, name: str) -> list[Edit]:
    code = codebook.named(name)
    key = code.key if codebook.by_key.get(code.key, code) == code else _spare(codebook)
    return [{"id": code.id, "retired": False, "key": key}]


def split(codebook: Codebook, name: str, parts: Iterable[str]) -> list[Edit]:
    """The parts become its children, and it retires unless it is named as one of them."""
    code, parts = codebook.named(name), list(parts)
    if len(parts) < 2:
        raise CodeLearnerError(f"Name at least two codes to split {name!r} into.")
    edits = load(codebook, [NewCode(p, parent=code.name) for p in parts if not codebook.find(p)])
    return edits if code in map(codebook.find, parts) else edits + retire(codebook, name)


def _free(codebook: Codebook, name: str, owner: Code | None = None) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise CodeLearnerError(f"Give the code a name of 1 to {LONGEST_NAME} characters.")
    if ";" in name:
        raise CodeLearnerError(f"Take the ';' out of {name!r}: it separates codes in a file.")
    if (taken := codebook.find(name)) and taken != owner:
        raise CodeLearnerError(f"There is already a code {taken.name!r}: pick another name.")
    return name


def _spare(codebook: Codebook, reserved: str = "") -> str:
    """A key that no code has had comes first, since fingers remember the old meaning."""
    if not all(code.key for code in codebook.active):
        reserved += _LATER_KEYS
    used = {code.key for code in codebook.by_id.values()}
    spare = [key for key in KEYS if key not in codebook.by_key and key not in reserved]
    return min(spare, key=lambda key: key in used, default="")


def _is_within(codebook: Codebook, code: Code, ancestor: Code) -> bool:
    line: list[Code] = []
    step: Code | None = code
    while step and step not in line:
        line.append(step)
        step = codebook.parent_of(step)
    return ancestor in line
