"""Codebooks in and out: REFI-QDA (.qdc), tables, and plain lists."""

import re
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from codelearner.core.corpus import limits
from codelearner.core.corpus.batch import Batch
from codelearner.core.corpus.columns import matches
from codelearner.core.corpus.exported import unguarded
from codelearner.core.corpus.label_columns import ARROW
from codelearner.core.corpus.read import read
from codelearner.core.corpus.readers.opening import TextFile, read_bytes
from codelearner.core.disk import whole_file
from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded
from codelearner.core.results.destination import check_destination
from codelearner.core.results.writers import FORMATS, Output, write_table
from codelearner.core.store.codebook import Codebook
from codelearner.core.store.edits import MOST_CODES, NewCode

CODEBOOK_FORMATS = (".qdc", ".txt", *FORMATS)
_QDA = "urn:QDA-XML:codebook:1.0"
_HEADINGS = {
    "name": ("name", "code name", "code", "label", "tag", "category", "theme"),
    "definition": ("definition", "description", "memo", "comment", "meaning"),
    "key": ("key",),
    "parent": ("parent",),
    "retired": ("retired",),
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_BULLET = re.compile(r"^[-*•]\s+")

Outline = list[tuple[int, NewCode]]
"""Each code with its depth, children after their parent."""


def read_codebook(path: Path) -> list[NewCode]:
    data, suffix = read_bytes(path, limits.CODEBOOK_BYTES), path.suffix.lower()
    if suffix in (".qdc", ".xml"):
        codes = _with_parents(_read_qdc(path, data))
    elif suffix in (".txt", ".md"):
        codes = _with_parents(_read_list(path))
    else:
        codes = _read_table(path)
    if not 0 < len(codes) <= MOST_CODES:
        raise CodeLearnerError(
            f"{path} has {len(codes):,} codes, and a codebook has from 1 to {MOST_CODES:,}: "
            "check that it is the right file."
        )
    return codes


def write_codebook(
    codebook: Codebook, path: Path, overwrite: bool = False, sources: Iterable[Batch] = ()
) -> None:
    check_destination(path, CODEBOOK_FORMATS, overwrite, sources)
    if not codebook.codes:
        raise CodeLearnerError("The codebook is empty: add some codes first.")
    if path.suffix.lower() in FORMATS:
        rows = [
            [
                c.name,
                c.definition,
                c.key,
                getattr(codebook.parent_of(c), "name", ""),
                "1" * c.retired,
            ]
            for c in codebook.codes
        ]
        write_table(path, Output(list(_HEADINGS), rows))
        return
    content = _qdc(codebook) if path.suffix.lower() == ".qdc" else _list(codebook)
    with whole_file(path.resolve()) as draft:
        draft.write_bytes(content)


def _read_table(path: Path) -> list[NewCode]:
    table = read([path])
    places = {
        field: found[0]
        for field, names in _HEADINGS.items()
        if (found := [place for name in names for place in matches(table.columns, name)])
    }
    if "name" not in places:
        raise CodeLearnerError(
            f"{path} has no column of code names: give it a header such as name,definition."
        )
    codes: dict[str, NewCode] = {}
    for number, row in enumerate(table.rows, 1):
        cells = {field: unguarded(row[place]).strip() for field, place in places.items()}
        if not any(cells.values()):
            continue
        if not cells["name"] or folded(cells["name"]) in codes:
            raise CodeLearnerError(
                f"Row {number} of {path} has a blank or repeated name: give each code its own."
            )
        codes[folded(cells["name"])] = NewCode(
            cells["name"],
            cells.get("definition", ""),
            cells.get("key", "").lower(),
            cells.get("parent", ""),
            folded(cells.get("retired", "")) in ("1", "true", "yes", "x"),
        )
    return list(codes.values())


def _read_list(path: Path) -> Outline:
    """One `name: definition` a line, children indented. A tab may stand for the colon."""
    outline, indents = Outline(), list[int]()
    for line in filter(str.strip, TextFile.open(path).text().split("\n")):
        entry = line.lstrip()
        indent = len(line[: -len(entry)].expandtabs(4))
        indents = [*(above for above in indents if above < indent), indent]
        name, _, definition = _BULLET.sub("", entry).partition("\t" if "\t" in entry else ": ")
        code = NewCode(name.strip().removesuffix(":"), definition.strip())
        outline.append((len(indents) - 1, code))
    return outline


def _list(codebook: Codebook) -> bytes:
    lines = []
    for depth, code in codebook.outline():
        definition = " ".join(code.definition.split())
        gap = "\t" if ": " in code.name else ": " * bool(definition)
        if not code.retired:
            lines.append(f"{'  ' * depth}{code.name}{gap}{definition}\n")
    return "".join(lines).encode()


def _read_qdc(path: Path, data: bytes) -> Outline:
    from lxml import etree

    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise CodeLearnerError(
            f"{path} is not a valid .qdc file ({error.msg}): export the codebook again."
        ) from error

    def walk(parent: Any, depth: int) -> Iterator[tuple[int, NewCode]]:
        for code in parent.iterfind("{*}Code"):
            if depth >= limits.NESTING:
                raise CodeLearnerError(
                    f"{path} nests codes past the limit of {limits.NESTING} levels: flatten it."
                )
            definition = (code.findtext("{*}Description") or "").strip()
            retired = code.get("isCodable") in ("false", "0")
            # Other tools allow the semicolon that separates codes here.
            name = code.get("name", "").replace(";", ",")
            yield depth, NewCode(name, definition, retired=retired)
            yield from walk(code, depth + 1)

    return [line for codes in root.iter("{*}Codes") for line in walk(codes, 0)]


def _qdc(codebook: Codebook) -> bytes:
    from lxml import etree

    root = etree.Element(f"{{{_QDA}}}CodeBook", nsmap={None: _QDA}, origin="CodeLearner")
    parents = [etree.SubElement(root, f"{{{_QDA}}}Codes")]
    for depth, code in codebook.outline():
        element = etree.SubElement(
            parents[depth],
            f"{{{_QDA}}}Code",
            guid=str(uuid.uuid5(uuid.NAMESPACE_OID, code.id)).upper(),
            name=_NOT_XML.sub("\ufffd", code.name),
            isCodable=str(not code.retired).lower(),
        )
        if code.definition:
            description = etree.SubElement(element, f"{{{_QDA}}}Description")
            description.text = _NOT_XML.sub("\ufffd", code.definition)
        parents[depth + 1 :] = [element]
    content: bytes = etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)
    return content


def _with_parents(outline: Outline) -> list[NewCode]:
    """A name that occurs under several parents, like "Other", becomes parent->name."""
    uses = Counter(folded(code.name) for _, code in outline)
    codes, above = [], list[str]()
    for depth, code in outline:
        parent = above[depth - 1] if depth else ""
        name = parent + ARROW + code.name if parent and uses[folded(code.name)] > 1 else code.name
        codes.append(replace(code, name=name, parent=parent))
        above[depth:] = [name]
    return codes
