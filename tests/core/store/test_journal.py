import errno
import os

import pytest
from tinydb import Query

from codelearner.core.errors import NotSavedError
from codelearner.core.store.journal import Journal


@pytest.fixture
def path(tmp_path):
    (tmp_path / "journal.jsonl").touch()
    return tmp_path / "journal.jsonl"


def numbers(path):
    return [document["n"] for document in Journal(path).all()]


def test_it_is_a_tinydb_that_only_appends(path):
    journal = Journal(path)
    assert [journal.insert({"n": n}) for n in (5, 6)] == [1, 2]
    assert journal.search(Query().n > 5) == [{"n": 6}]
    for change in (journal.truncate, journal.drop_tables, lambda: journal.update({"n": 0})):
        with pytest.raises(TypeError, match="append-only"):
            change()
    assert path.read_bytes() == b'{"n":5}\n{"n":6}\n'


def test_a_cut_at_any_byte_keeps_every_whole_line_and_can_be_appended_to(path):
    for n in range(3):
        Journal(path).insert({"n": n, "text": "café"})
    whole = path.read_bytes()
    for cut in range(len(whole) + 1):
        path.write_bytes(whole[:cut])
        kept = list(range(whole[:cut].count(b"}")))
        assert numbers(path) == kept
        assert path.read_bytes() == whole[:cut]
        Journal(path).insert({"n": 9})
        assert numbers(path) == [*kept, 9]
        assert None not in Journal(path).storage.read()["events"].values()


def test_two_writers_interleave(path):
    writers = Journal(path), Journal(path)
    for n in range(10):
        writers[n % 2].insert({"n": n})
    assert numbers(path) == list(range(10))


def test_a_line_that_cannot_be_made_durable_is_taken_back_even_from_a_reader(path, monkeypatch):
    writer, reader = Journal(path), Journal(path)
    writer.insert({"n": 0})

    def full(descriptor):
        assert len(reader.all()) == 2
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(NotSavedError, match="No space"):
        patch.setattr(os, "fsync", full)
        writer.insert({"n": 1})
    writer.insert({"n": 22})
    assert reader.all() == [{"n": 0}, {"n": 22}]


def test_a_writer_waits_for_the_lock_and_then_says_that_nothing_was_saved(path, monkeypatch):
    monkeypatch.setattr("codelearner.core.store.lock._PATIENCE_SECONDS", 0.02)
    holder, other = Journal(path), Journal(path)
    with holder.storage.lock.held():
        holder.insert({"n": 0})
        with pytest.raises(NotSavedError, match="Another program"):
            other.insert({"n": 1})
    other.insert({"n": 2})
    assert numbers(path) == [0, 2]
