"""JSON Lines, and JSON that is one list of records. Nested fields become columns: meta.source."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from codelearner.core.corpus import limits
from codelearner.core.corpus.columns import distinct
from codelearner.core.corpus.readers.opening import TextFile
from codelearner.core.corpus.table import Reading, Table
from codelearner.core.errors import CodeLearnerError

Field = tuple[str, ...]


class _Number(str):
    """Kept as it was written, so that 1.10 and a 25-digit id are not rounded."""


_DECODER = json.JSONDecoder(
    parse_float=_Number, parse_int=_Number, parse_constant=_Number, strict=False
)


def read_json(path: Path, reading: Reading) -> Table:
    file = TextFile.open(path, reading.encoding)
    fields: dict[Field, int] = {}
    # The columns are known only at the end. Till then the rows wait in their most compact form.
    packed: list[bytes] = []
    for where, record in _records(file):
        if type(record) not in (dict, str):
            raise CodeLearnerError(
                f'{where} of {path} is not a record: write each like {{"text": "..."}}.'
            )
        row = [""] * len(fields)
        try:
            _flatten(record if isinstance(record, dict) else {"text": record}, (), fields, row)
        except RecursionError as error:
            raise _too_deep(where, path) from error
        if len(fields) > limits.COLUMNS:
            raise CodeLearnerError(
                f"{path} has more than the limit of {limits.COLUMNS:,} fields: remove some."
            )
        try:
            packed.append(msgspec.json.encode(row))
        except UnicodeEncodeError:
            packed.append(msgspec.json.encode(list(map(_mended, row))))
    if not fields:
        raise CodeLearnerError(f"{path} has no records: save or download it again.")
    rows = (row + [""] * (len(fields) - len(row)) for row in map(msgspec.json.decode, packed))
    return Table(path.name, distinct(_mended(".".join(name)) for name in fields), rows, file.facts)


def _records(file: TextFile) -> Iterator[tuple[str, Any]]:
    with file.lines() as lines:
        first = next((line.strip() for line in lines if line.strip()), "")
    if first.startswith("["):
        records = _parsed(file.text(), 1, file.path)
        yield from ((f"Item {number}", record) for number, record in enumerate(records, 1))
        return
    with file.lines() as lines:
        for number, line in enumerate(lines, 1):
            if not line.isspace():
                yield f"Line {number}", _parsed(line.rstrip(), number, file.path)


def _parsed(text: str, line: int, path: Path) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise CodeLearnerError(
            f"Line {line + error.lineno - 1:,} of {path} is not valid JSON ({error.msg}, column "
            f"{error.colno}): write one whole record on each line, or one list of records."
        ) from error
    except RecursionError as error:
        raise _too_deep(f"Line {line}", path) from error


def _flatten(
    record: dict[str, Any], above: Field, fields: dict[Field, int], row: list[str]
) -> None:
    if len(above) >= limits.NESTING:
        raise RecursionError
    for name, value in record.items():
        if type(value) is dict and value:
            _flatten(value, (*above, name), fields, row)
            continue
        place = fields.setdefault((*above, name), len(fields))
        if place == len(row):
            row.append("")
        if value is not None:
            row[place] = str(value) if isinstance(value, str) else _written(value, len(above) + 1)


def _written(value: Any, depth: int) -> str:
    """A list, or a value inside one, as JSON again."""
    if depth > limits.NESTING:
        raise RecursionError
    if isinstance(value, list):
        return f"[{', '.join(_written(item, depth + 1) for item in value)}]"
    if isinstance(value, dict):
        pairs = (f"{_written(k, depth)}: {_written(v, depth + 1)}" for k, v in value.items())
        return f"{{{', '.join(pairs)}}}"
    return value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)


def _mended(text: str) -> str:
    """Half an emoji, left where a text was cut to length, cannot be stored as UTF-8."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _too_deep(where: str, path: Path) -> CodeLearnerError:
    return CodeLearnerError(
        f"{where} of {path} is nested deeper than the limit of {limits.NESTING} levels: flatten it."
    )
