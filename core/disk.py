"""Writing files and folders: in private, and whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from codelearner.core.errors import CodeLearnerError

AnyPath = str | os.PathLike[str]
PRIVATE = 0o600


def file_mode(folder: Path) -> int:
    """The mode of a file inside a project: as private or as shared as its folder."""
    return folder.stat().st_mode & 0o660


def subfolder(path: Path) -> Path:
    """Makes a folder inside a project, if need be, as private or as shared as its parent."""
    if not path.is_dir():
        path.mkdir(exist_ok=True)
        shutil.copymode(path.parent, path)
    return path


def project_file(path: Path) -> Path:
    """Makes a file inside a project, if need be, as private or as shared as its folder."""
    if not path.exists():
        path.touch(PRIVATE)
        path.chmod(file_mode(path.parent))
    return path


def sync(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def explained(
    verb: str, path: Path, kind: type[CodeLearnerError] = CodeLearnerError
) -> Iterator[None]:
    """Turns the system's refusal to read or write into a message for the user."""
    try:
        yield
    except OSError as error:
        raise kind(
            f"Cannot {verb} {path} ({error.strerror or error}): "
            "check the path, its permissions and the free space."
        ) from error


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields a draft to write, which takes the place of `path` only if all goes well."""
    with _draft(path) as draft:
        draft.touch(PRIVATE, exist_ok=False)
        yield draft


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """Yields a private draft folder to fill, which becomes `path` only if all goes well."""
    with _draft(path) as draft:
        draft.mkdir(0o700)
        yield draft
        for part in draft.rglob("*"):
            sync(part)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{path.name[:60]}.{secrets.token_hex(4)}.part")
    try:
        with explained("write", path):
            yield draft
            sync(draft)
            draft.replace(path)
            sync(path.parent)
    finally:
        if os.path.isdir(draft):  # noqa: PTH112 (Path.is_dir raises where the write was refused)
            shutil.rmtree(draft)
        elif os.path.lexists(draft):
            draft.unlink()
