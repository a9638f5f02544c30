from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from codelearner.core.learn.vectors import VectorCache

TEXTS = [f"answer {number}" for number in range(300)]


def test_each_text_is_encoded_once_and_no_text_is_stored(encoder, tmp_path):
    first = VectorCache(encoder, tmp_path).of([*TEXTS, *TEXTS])
    assert np.array_equal(VectorCache(encoder, tmp_path).of(TEXTS[::-1]), first[:299:-1])
    assert encoder.encoded == TEXTS
    (file,) = tmp_path.iterdir()
    assert b"answer" not in file.read_bytes()
    assert file.stat().st_mode & 0o007 == 0


def test_an_interruption_keeps_what_was_made(encoder, tmp_path):
    def interrupt(task, done, total):
        if done > 200:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        VectorCache(encoder, tmp_path).fill(TEXTS, interrupt)
    assert 200 < len(encoder.encoded) < 300
    VectorCache(encoder, tmp_path).of(TEXTS)
    assert encoder.encoded == TEXTS


@pytest.mark.parametrize("seed", range(9))
def test_a_damaged_cache_gives_the_same_vectors_and_heals(encoder, tmp_path, seed):
    cache, rng = VectorCache(encoder, tmp_path), np.random.default_rng(seed)
    expected = cache.of(TEXTS)
    (file,) = tmp_path.iterdir()
    data = bytearray(file.read_bytes())
    at = int(rng.integers(len(data))) if seed else 0
    data[at : at + 500] = rng.bytes(500)
    file.write_bytes(data if seed % 3 < 2 else data[:at])
    for _ in range(2):
        assert np.array_equal(cache.of(TEXTS), expected)
    encoder.encoded.clear()
    cache.of(TEXTS)
    assert encoder.encoded == []


def test_a_cache_that_cannot_be_written_is_done_without(encoder, tmp_path):
    (tmp_path / "a file").touch()
    vectors = VectorCache(encoder, tmp_path / "a file" / "cache").of(TEXTS[:5])
    assert np.array_equal(vectors, encoder.encode(TEXTS[:5]))


def test_several_writers_share_a_cache(encoder, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        found = list(threads.map(lambda _: VectorCache(encoder, tmp_path).of(TEXTS), range(3)))
    encoder.encoded.clear()
    assert all(np.array_equal(each, VectorCache(encoder, tmp_path).of(TEXTS)) for each in found)
    assert encoder.encoded == []
