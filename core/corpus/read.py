"""Files and folders in, one table out. A format's library is imported only when it is met."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from codelearner.core.corpus.columns import distinct, listed, matches, spread, union
from codelearner.core.corpus.readers.delimited import read_delimited
from codelearner.core.corpus.readers.documents import is_table, read_documents
from codelearner.core.corpus.readers.json_lines import read_json
from codelearner.core.corpus.table import Reading, Table
from codelearner.core.disk import explained
from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import natural

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON = (".jsonl", ".ndjson", ".json")
DOCUMENTS = (".txt", ".md", ".docx", ".vtt", ".srt")
KNOWN = (".csv", ".tsv", ".tab", *WORKBOOKS, *JSON, *DOCUMENTS)
_UNREAD = (".pdf", ".rtf", ".doc", ".odt", ".html", ".htm", ".xml", ".qdc", ".qdpx", ".sav", ".zip")


def read(paths: Sequence[Path], **options: Any) -> Table:
    """`options` are fields of `Reading`. Several tables are stacked, with a column for the file."""
    reading = Reading(**options)
    files, passed_over = _files(paths)
    documents = [p for p in files if p.suffix.lower() in DOCUMENTS and not is_table(p, reading)]
    if len(documents) == len(files):
        table = read_documents(files, reading)
    elif documents:
        other = next(path for path in files if path not in documents)
        raise CodeLearnerError(
            f"{documents[0]} is a document but {other} is a table: name files of one kind, and "
            "bring in the others with 'codelearner add'."
        )
    elif reading.split:
        raise CodeLearnerError("--split is for documents: in a table, each row is one segment.")
    else:
        tables = [_read_table(path, reading) for path in files]
        table = _stacked(tables, list(files.values()), reading) if tables[1:] else tables[0]
    name = table.name if len(files) == 1 else f"{paths[0].resolve().name} ({len(files):,} files)"
    facts = {**table.facts, **({"not read": listed(passed_over, 5)} if passed_over else {})}
    return replace(table, name=_printable(name), facts=facts, files=tuple(files))


def _read_table(path: Path, reading: Reading) -> Table:
    suffix = path.suffix.lower()
    if suffix in WORKBOOKS:
        from codelearner.core.corpus.readers.sheets import read_workbook

        return read_workbook(path, reading)
    if suffix in _UNREAD and path.exists():
        raise CodeLearnerError(f"{suffix} files cannot be read: save {path} as csv, docx or txt.")
    return read_json(path, reading) if suffix in JSON else read_delimited(path, reading)


def _files(paths: Sequence[Path]) -> tuple[dict[Path, str], list[str]]:
    """Each file with the name it goes by, and what else the folders hold."""
    if not paths:
        raise CodeLearnerError("Name at least one file to read.")
    found: dict[Path, Path] = {}
    passed_over = []
    for path in paths:
        with explained("read", path):
            inside = _sorted(_walk(path)) if path.is_dir() else None
            if inside is None:
                path.stat()
        usable = [path] if inside is None else [p for p in inside if p.suffix.lower() in KNOWN]
        if not usable:
            raise CodeLearnerError(f"{path} has no file that can be read: use {', '.join(KNOWN)}.")
        passed_over += [p.name for p in inside or () if p.suffix.lower() not in KNOWN]
        found |= {Path(os.path.normpath(file.absolute())): file for file in usable}
    top = os.path.commonpath([full.parent for full in found])
    names = {file: _printable(str(full.relative_to(top))) for full, file in found.items()}
    return names, list(map(_printable, passed_over))


def _walk(folder: Path) -> Iterator[Path]:
    """Leaves out hidden files, Word's lock files, and projects."""
    if (folder / "project.json").exists() and (folder / "batches").exists():
        return
    for path in folder.iterdir():
        if not path.name.startswith((".", "~$", "__MACOSX")):
            yield from _walk(path) if path.is_dir() and not path.is_symlink() else [path]


def _sorted(paths: Iterator[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: list(map(natural, path.parts)))


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _stacked(tables: Sequence[Table], names: Sequence[str], reading: Reading) -> Table:
    for table, name in zip(tables, names, strict=True):
        if reading.text and not matches(table.columns, reading.text, table.questions):
            raise CodeLearnerError(
                f"{name} has no column {reading.text!r}, only {listed(table.columns)}: check "
                "--text, or bring that file in afterwards with 'codelearner add'."
            )
    columns, places = union(table.columns for table in tables)
    rows = (
        [*row, name]
        for table, name, own in zip(tables, names, places, strict=True)
        for row in spread(table.rows, own, len(columns))
    )
    facts = {
        fact: ", ".join(dict.fromkeys(t.facts[fact] for t in tables if fact in t.facts))
        for fact in dict.fromkeys(fact for table in tables for fact in table.facts)
    }
    questions = {column: text for table in tables for column, text in table.questions.items()}
    return Table("", distinct([*columns, "file"]), rows, facts, questions)
