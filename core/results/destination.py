"""Where a result may be written."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from codelearner.core.corpus.batch import Batch
from codelearner.core.disk import explained
from codelearner.core.errors import CodeLearnerError
from codelearner.core.store.store import JOURNAL, MANIFEST

_PROJECTS_OWN = (MANIFEST, JOURNAL, "batches", "cache")


def check_destination(
    out: Path, formats: Sequence[str], overwrite: bool, sources: Iterable[Batch] = ()
) -> None:
    """Refuses early, before any long work. No option allows writing over a source or a project."""
    if out.suffix.lower() not in formats:
        raise CodeLearnerError(f"Cannot tell the format of {out}: end it in {', '.join(formats)}.")
    with explained("write", out):
        real = Path(os.path.realpath(out))
        for part in (real, *real.parents):
            if part.name in _PROJECTS_OWN and part.with_name(MANIFEST).exists():
                raise CodeLearnerError(f"{out} is among a project's own files: write elsewhere.")
        if not real.parent.is_dir():
            raise CodeLearnerError(f"There is no folder {out.parent}: make it, or write elsewhere.")
        if not os.access(real.parent, os.W_OK):
            raise CodeLearnerError(f"You may not write in {real.parent}: write elsewhere.")
        if not os.path.lexists(real):
            return
        if not real.is_file():
            raise CodeLearnerError(f"{out} exists and is not a file: pick another name.")
        if any(origin.is_at(real) for batch in sources for origin in batch.origins):
            raise CodeLearnerError(
                f"{out} is a source file, and is never written over: pick another name."
            )
    if not overwrite:
        raise CodeLearnerError(f"{out} already exists: pick another name, or add --overwrite.")
