"""Copies of a SQLite database: taking them, checking them, and putting one back."""

import os
import re
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from shutil import copyfileobj
from tempfile import mkstemp

from storage.database import StorageError

FOLDER = "backups"
_SIDE_FILES = ("-wal", "-shm", "-journal")
_OUR_TABLES = {"alembic_version", "inbox", "outbox", "reminders", "preferences"}
_BUSY_S = 10


def files_of(database: Path) -> list[Path]:
    return [database.with_name(database.name + suffix) for suffix in ("", *_SIDE_FILES)]


def keep_private(database: Path) -> None:
    """Create the file for its owner alone, or make it so. SQLite gives new side files the same mode."""
    with suppress(OSError):  # SQLite reports a file that it cannot use, and some disks know no modes.
        os.close(os.open(database, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    for path in files_of(database):
        with suppress(OSError):
            if path.is_file() and path.stat().st_mode & 0o077:
                path.chmod(path.stat().st_mode & 0o700)


def new_name(folder: Path, kind: str) -> Path:
    stem = f"{kind}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    names = (folder / f"{stem}{f'_{number}' if number > 1 else ''}.db" for number in count(1))
    return next(name for name in names if not name.exists())


def back_up(database: Path, target: Path) -> None:
    """Writers go on meanwhile. `target` appears only once it is whole and checked."""
    with _reporting(f"cannot back up {database} to {target}"), _draft(target) as draft:
        with closing(_connect(database)) as source:
            # One snapshot, without the free pages, in a file that needs no log beside it.
            source.execute("VACUUM INTO ?", (str(draft),))
        _check_integrity(draft)
        _publish(draft, target)


def restore(backup: Path, database: Path, revisions: Collection[str]) -> Path | None:
    """Nothing may have the database open. Gives where the replaced one is kept, if there was one."""
    with _reporting(f"cannot restore {backup}"), _draft(database) as draft:
        with closing(_connect(backup)) as source, closing(_connect(draft)) as copy:
            source.backup(copy)  # Unlike a copy of the file, this takes in a log that lies beside it.
            copy.execute("PRAGMA journal_mode=DELETE")
        _check_integrity(draft)
        _check_schema(draft, revisions)
        kept = _set_aside(database)
        _publish(draft, database)
    return kept


def rotate(folder: Path, kind: str, keep: int, newest: Path) -> None:
    """Only names that we give are touched, and never `newest`, even if the clock was once set ahead."""
    ours = re.compile(rf"{kind}-\d[\dTZ_-]+\.db")
    older = sorted(path for path in folder.iterdir() if ours.fullmatch(path.name) and path != newest)
    for path in older[: max(0, len(older) + 1 - keep)]:
        path.unlink(missing_ok=True)


def drop_drafts(folder: Path, before: datetime) -> None:
    """A process that was killed in mid-copy leaves one."""
    for path in folder.glob(".dingning-*.part*"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < before.timestamp():
                path.unlink()


def _set_aside(database: Path) -> Path | None:
    """Byte for byte and with its log, since it may be too damaged to read.

    The database itself stays until it is replaced: after a crash in between, none would mean an empty start.
    """
    kept = new_name(database.parent / FOLDER, "replaced")
    present = [pair for pair in zip(files_of(database), files_of(kept), strict=True) if pair[0].exists()]
    for source, target in present:
        with _draft(target) as draft:
            with source.open("rb") as reader, draft.open("wb") as writer:
                copyfileobj(reader, writer)
            _publish(draft, target)
    for side_file in files_of(database)[1:]:
        side_file.unlink(missing_ok=True)
    return kept if kept.exists() else None


def _check_integrity(path: Path) -> None:
    with closing(_connect(path)) as connection:
        [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise StorageError(f"it is damaged ({' '.join(verdict.split())})")


def _check_schema(path: Path, revisions: Collection[str]) -> None:
    with closing(_connect(path)) as connection:
        tables = {name for [name] in connection.execute("SELECT name FROM sqlite_master")}
        row = tables >= _OUR_TABLES and connection.execute("SELECT * FROM alembic_version").fetchone()
    if not row:
        raise StorageError("it is not a database of Dingning's")
    if row[0] not in revisions:
        raise StorageError(
            f"it has schema {row[0]}, which is newer than this version knows; upgrade Dingning"
        )


def _connect(path: Path) -> sqlite3.Connection:
    """It never creates the file."""
    return sqlite3.connect(f"file:{_quoted(path)}?mode=rw", uri=True, timeout=_BUSY_S, isolation_level=None)


def _quoted(path: Path) -> str:
    # With an empty authority, which a Windows share's name would otherwise fill.
    uri = path.absolute().as_uri().removeprefix("file:")
    return uri if uri.startswith("///") else f"//{uri}"


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """An empty file of mode 0600 beside `target`."""
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, name = mkstemp(".part", ".dingning-", target.parent)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for path in files_of(Path(name)):
            path.unlink(missing_ok=True)


def _publish(draft: Path, target: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def _reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, StorageError) as error:
        raise StorageError(f"{failure}: {getattr(error, 'strerror', None) or error}") from error
