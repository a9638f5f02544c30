"""Values as JSON, for files and for output. Infinity and NaN are written as null."""

from typing import Any

from msgspec import json


def _plain(value: Any) -> Any:
    """numpy's numbers and arrays, as Python's."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
    return value.tolist()


compact = json.Encoder(enc_hook=_plain).encode


def indented(value: object) -> bytes:
    return json.format(compact(value)) + b"\n"
