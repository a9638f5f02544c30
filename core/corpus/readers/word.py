"""Word documents, as they read with every tracked change accepted."""

import io
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn

from codelearner.core.corpus import limits
from codelearner.core.corpus.readers.opening import check_archive, read_bytes, unreadable

_PARAGRAPH, _ROW, _TEXT = map(qn, ("w:p", "w:tr", "w:t"))
_MARKS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = {qn("w:pPr"), qn("w:del"), qn("w:moveFrom"), _FALLBACK}
_DAMAGE = (
    OpcError,
    BadZipFile,
    zlib.error,
    SyntaxError,
    KeyError,
    ValueError,
    AttributeError,
    RuntimeError,
    EOFError,
)


def read_paragraphs(path: Path) -> list[str]:
    """python-docx's own `paragraphs` and `text` leave out tables and tracked insertions."""
    data = read_bytes(path)
    check_archive(path, data, limits.UNPACKED_BYTES // 10)
    try:
        body = docx.Document(io.BytesIO(data)).element.body
    except _DAMAGE as error:
        raise unreadable(path) from error
    if body is None:
        raise unreadable(path)
    return [paragraph for paragraph in _paragraphs(body) if paragraph.strip()]


def _paragraphs(element: Any) -> list[str]:
    """A table's row is one paragraph, with a tab between its cells."""
    if element.tag == _PARAGRAPH:
        return [_text(element)]
    if element.tag == _ROW:
        cells = ("\n".join(_paragraphs(cell)).strip() for cell in element)
        return ["\t".join(filter(None, cells))]
    return [paragraph for child in element for paragraph in _paragraphs(child)]


def _text(element: Any) -> str:
    if element.tag == _TEXT:
        return element.text or ""
    if element.tag in _UNSEEN:
        return ""
    # A paragraph inside another is in a text box.
    parts = (f"\n{_text(c)}\n" if c.tag == _PARAGRAPH else _text(c) for c in element)
    return _MARKS.get(element.tag) or "".join(parts)
