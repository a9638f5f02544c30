"""Opening a file as bytes or as text, within the limits."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from codelearner.core.corpus import limits
from codelearner.core.disk import explained
from codelearner.core.errors import CodeLearnerError

# Text pasted from a terminal would count as binary. ISO-2022's own escapes are left alone.
_ESCAPE = re.compile(rb"\x1b(?![$(])")
_FAMILIAR_NAMES = {"utf-8": "UTF-8", "utf-8-sig": "UTF-8 with a byte-order mark"}


@dataclass(frozen=True)
class TextFile:
    path: Path
    data: bytes
    encoding: str

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> "TextFile":
        import chardet  # slow to import, and not every format needs it

        data = read_bytes(path)
        encoding = (
            encoding
            or chardet.detect(
                _ESCAPE.sub(b" ", data).replace(b"\a", b" "),
                max_bytes=len(data),
                prefer_superset=True,
                encoding_era=chardet.EncodingEra.MODERN_WEB,
            )["encoding"]
        )
        if not encoding:
            raise CodeLearnerError(
                f"{path} is a binary file, not text: save it as CSV, xlsx, docx or plain text "
                "(or, if it is text, name its --encoding)."
            )
        try:
            io.TextIOWrapper(io.BytesIO(), encoding)
        except LookupError as error:
            raise CodeLearnerError(
                f"There is no encoding {encoding!r}: give --encoding a name such as utf-8, "
                "cp1252 or shift_jis."
            ) from error
        return cls(path, data, encoding)

    @property
    def facts(self) -> dict[str, str]:
        codec = codecs.lookup(self.encoding).name
        if codec == "cp1252" and self.data.isascii():
            return {"encoding": "ASCII"}
        return {"encoding": _FAMILIAR_NAMES.get(codec, self.encoding)}

    @contextmanager
    def lines(self, newline: str | None = None) -> Iterator[io.TextIOWrapper]:
        """The text from its start, decoded as it is read."""
        encoding = "utf-8-sig" if codecs.lookup(self.encoding).name == "utf-8" else self.encoding
        try:
            yield io.TextIOWrapper(io.BytesIO(self.data), encoding, newline=newline)
        except UnicodeError as error:
            text = self.data.decode(encoding, "replace")
            line = text.count("\n", 0, text.find("\ufffd")) + 1
            raise CodeLearnerError(
                f"Line {line:,} of {self.path} is not {self.encoding} text: name the right "
                "--encoding, or save the file as UTF-8."
            ) from error

    def text(self) -> str:
        with self.lines() as lines:
            return lines.read()


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    with explained("read", path):
        if path.is_char_device():
            raise CodeLearnerError(f"{path} is a device: give the path of a file.")
        if path.stat().st_size > most:
            raise CodeLearnerError(
                f"{path} is larger than the limit of {most // 10**6:,} MB: cut it into parts."
            )
        data = path.read_bytes()
    if not data:
        raise CodeLearnerError(f"{path} is empty: save or download it again.")
    return data


def check_archive(path: Path, data: bytes, most: int) -> None:
    """A workbook or a Word document is a zip archive, and may hold far more than its size."""
    try:
        packed = ZipFile(io.BytesIO(data))
    except (BadZipFile, ValueError, NotImplementedError) as error:
        raise unreadable(path) from error
    if sum(part.file_size for part in packed.infolist()) > most:
        raise CodeLearnerError(
            f"{path} unpacks to more than the limit of {most // 10**6:,} MB: save it as CSV or "
            "plain text, or cut it into parts."
        )


def unreadable(path: Path) -> CodeLearnerError:
    return CodeLearnerError(
        f"{path} is damaged, has a password or is not really a {path.suffix.lower()} file: "
        "open it and save it again, without a password."
    )
