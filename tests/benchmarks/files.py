"""Times reading each format, `export` and `apply`.

    python tests/benchmarks/files.py CORPORA [formats] [export] [encoder]

CORPORA is a folder with nhs_feedback.csv, whose rows are paired at random to make larger files.
Times are by the clock.
"""

import csv
import random
import signal
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import docx
from pseudo_terminal import CODELEARNER, measured

from codelearner.core.corpus.read import read
from codelearner.core.learn.encoder import Encoder
from codelearner.core.results.writers import FORMATS, Output, write_table
from codelearner.core.store.settings import DEFAULT_ENCODER

TEXTS_A_PAUSE = 300


def made_rows(corpora, size, labels=0, seed=0):
    with (corpora / "nhs_feedback.csv").open(encoding="utf-8", newline="") as file:
        real = [(" ".join(row["text"].split()), row["label"]) for row in csv.DictReader(file)]
    rng = random.Random(seed)
    for number in range(size):
        (text, label), (more, _) = rng.choices(real, k=2)
        yield [str(number), f"{text} {more[:40]}", label if number < labels else ""]


def save(path, rows):
    if path.suffix in FORMATS:
        write_table(path, Output(("id", "text", "label"), rows), exact=True)
    elif path.suffix == ".docx":
        document = docx.Document()
        last = document.add_paragraph()
        for _, text, _ in rows:
            last.insert_paragraph_before(text)
        document.save(path)
    else:
        mark = "," if path.suffix == ".srt" else "."
        times = f"00:00:01{mark}000 --> 00:00:02{mark}000"
        form = "{2}\n" if path.suffix == ".txt" else f"{{0}}\n{times}\nSpeaker {{1}}: {{2}}\n\n"
        body = "".join(form.format(n, int(n) % 2, text) for n, text, _ in rows)
        path.write_text("WEBVTT\n\n" * (path.suffix == ".vtt") + body, encoding="utf-8")
    return path


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def formats(corpora, scratch):
    print("format   ms to read 1,000 rows   100,000 rows")
    for suffix in (*FORMATS, ".txt", ".docx", ".vtt", ".srt"):
        paths = [save(scratch / f"{n}{suffix}", made_rows(corpora, n)) for n in (1000, 100_000)]
        deque(read(paths[:1]).rows, 0)  # imports the format's library
        times = [timed(lambda path=path: deque(read([path]).rows, 0)) for path in paths]
        print(f"{suffix:8} {1000 * times[0]:21.1f} {1000 * times[1]:14.0f}")


def export(corpora, scratch):
    print("1,000,000 segments and 5,000 labels, no encoder: seconds, MB")
    path, project = save(scratch / "big.csv", made_rows(corpora, 10**6, 5000)), scratch / "big"
    measured(
        *CODELEARNER,
        "init",
        project,
        path,
        "--label",
        "label",
        "--random-labels",
        "--encoder",
        "off",
    )
    for name, *words in (
        ("export --human-only", "export", project, scratch / "1.csv", "--human-only"),
        ("export --machine", "export", project, scratch / "2.csv", "--machine"),
        ("apply", "apply", project, path, scratch / "3.csv"),
    ):
        print("{:20} {:6.1f} {:5.0f}".format(name, *measured(*CODELEARNER, *words)))


def encoder(corpora, scratch):
    """Whole commands, training included, with no vector made beforehand."""
    print("With 400 labels: segments, texts a second, share of the encoder's own rate")
    model = Encoder(DEFAULT_ENCODER)
    for size in (20_000, 100_000):
        path, project = save(scratch / "a.csv", made_rows(corpora, size, 400)), scratch / str(size)
        other = save(scratch / "b.csv", made_rows(corpora, size, seed=1))
        measured(*CODELEARNER, "init", project, path, "--label", "label", "--random-labels")
        for source, *words in (
            (path, "export", project, scratch / "out.csv", "--machine"),
            (other, "apply", project, other, scratch / "out.csv"),
        ):
            texts = list({text: None for _, text, _ in read([source]).rows})
            seconds, own_rate = by_turns([*CODELEARNER, *words, "--overwrite"], model, texts)
            rate = len(texts) / seconds
            print(f"{words[0]:8} {size:8,} {rate:6.0f} {rate / own_rate:5.0%}", flush=True)


def by_turns(command, model, texts):
    """A command's seconds, and the encoder's own rate in pauses spread through them.

    The speed of a shared machine drifts by more than the two differ.
    """
    rng, rates, paused, start = random.Random(0), [], 0, time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            process.send_signal(signal.SIGSTOP)
            seconds = timed(lambda: model.encode(rng.sample(texts, TEXTS_A_PAUSE)))
            process.send_signal(signal.SIGCONT)
            rates.append(TEXTS_A_PAUSE / seconds)
            paused += seconds
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
    assert process.returncode == 0
    return time.perf_counter() - start - paused, fmean(rates)


if __name__ == "__main__":
    corpora, *parts = sys.argv[1:]
    for part in parts or ("export", "encoder", "formats"):
        with TemporaryDirectory() as scratch:
            globals()[part](Path(corpora), Path(scratch))
