"""Sentence vectors, made once and kept on disk under a hash of their text."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from zlib import crc32

import numpy as np

from codelearner.core.disk import project_file, subfolder
from codelearner.core.learn.encoder import Encoder, Vectors
from codelearner.core.progress import Progress, silently

_SAVED_EVERY = 128
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_TABLE = "CREATE TABLE IF NOT EXISTS vectors (text BLOB PRIMARY KEY, vector BLOB, checksum INTEGER)"


class VectorCache:
    """Any number of processes may share one. If the disk refuses it, vectors are made afresh."""

    def __init__(self, encoder: Encoder, folder: Path | None = None) -> None:
        self._encoder = encoder
        self._path = folder and folder / f"vectors-{encoder.fingerprint}.sqlite"

    def of(self, texts: Sequence[str]) -> Vectors:
        distinct = list(dict.fromkeys(texts))
        found = dict(zip(distinct, self._each(distinct, silently), strict=True))
        joined = b"".join(found[text] for text in texts)
        return np.frombuffer(joined, np.int8).reshape(len(texts), 2, self._encoder.width)

    def fill(self, texts: Sequence[str], progress: Progress) -> None:
        """Makes those that are missing. What is made before an interruption is kept."""
        for _ in self._each(list(dict.fromkeys(texts)), progress):
            pass

    def _each(self, texts: list[str], progress: Progress) -> Iterator[bytes]:
        for start in range(0, len(texts), _SAVED_EVERY):
            wanted = {_key(text): text for text in texts[start : start + _SAVED_EVERY]}
            found = self._read(list(wanted))
            if missing := [key for key in wanted if key not in found]:
                progress("Making sentence vectors", start, len(texts))
                vectors = self._encoder.encode([wanted[key] for key in missing])
                made = {key: row.tobytes() for key, row in zip(missing, vectors, strict=True)}
                self._write(made)
                found |= made
            yield from (found[key] for key in wanted)

    def _read(self, keys: list[bytes]) -> dict[bytes, bytes]:
        query = f"SELECT * FROM vectors WHERE text IN ({','.join('?' * len(keys))})"
        with self._forgiving(), closing(self._connect()) as database:
            return {
                key: vector
                for key, vector, checksum in database.execute(query, keys)
                if type(key) is type(vector) is bytes and crc32(key + vector) == checksum
            }
        return {}

    def _write(self, made: dict[bytes, bytes]) -> None:
        entries = [(key, vector, crc32(key + vector)) for key, vector in made.items()]
        with self._forgiving(), closing(self._connect()) as database, database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", entries)

    def _connect(self) -> sqlite3.Connection:
        if self._path and not self._path.exists():
            self._path.parent.parent.mkdir(parents=True, exist_ok=True)
            project_file(subfolder(self._path.parent) / self._path.name)
        database = sqlite3.connect(self._path or ":memory:")
        try:
            database.execute("PRAGMA synchronous = OFF")  # the checksums catch what a crash tears
            database.execute(_TABLE)
        except sqlite3.Error:
            database.close()
            raise
        return database

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        with suppress(OSError):
            try:
                yield
            except (sqlite3.Error, UnicodeDecodeError) as error:
                code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
                if self._path and code in (*_DAMAGED, sqlite3.SQLITE_ERROR):
                    self._path.unlink()


def _key(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
