"""Copies of a SQLite database: taking them, finding a good one, and putting it back."""

import os
import re
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from shutil import copyfileobj, move
from tempfile import mkstemp

from storage.database import StorageError
from storage.soundness import LostDatabase, blank_state, connect, examine

FOLDER = "backups"
_SIDE_FILES = ("-wal", "-shm", "-journal")
_KINDS = ("daily-", "manual-", "before-upgrade-", "replaced-")
_STAMP = "%Y%m%dT%H%M%SZ"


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


def new_name(folder: Path, kind: str, suffix: str = ".db") -> Path:
    stem = f"{kind}-{datetime.now(UTC):{_STAMP}}"
    names = (folder / f"{stem}{f'_{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(name for name in names if not name.exists())


def back_up(database: Path, target: Path) -> None:
    """Writers go on meanwhile. `target` appears only once it is whole and checked."""
    if examine(database, fully=True) is None:
        raise LostDatabase(database, blank_state(database))
    with _reporting(f"cannot back up {database} to {target}"), _draft(target) as draft:
        with closing(connect(database)) as source:
            # One snapshot, without the free pages, in a file that needs no log beside it.
            source.execute("VACUUM INTO ?", (str(draft),))
        _check_copy(draft)
        _publish(draft, target)


def restore(backup: Path, database: Path, revisions: Collection[str]) -> Path | None:
    """Nothing may have the database open. Gives where the replaced one is kept, if there was one."""
    with _reporting(f"cannot restore {backup}"), _draft(database) as draft:
        with closing(connect(backup)) as source, closing(connect(draft)) as copy:
            source.backup(copy)  # Unlike a copy of the file, this takes in a log that lies beside it.
            copy.execute("PRAGMA journal_mode=DELETE")
        if (revision := _check_copy(draft)) not in revisions:
            raise StorageError(
                f"it has schema {revision}, which is newer than this version knows; upgrade Dingning"
            )
        kept = _set_aside(database)
        _publish(draft, database)
    return kept


def stored_in(folder: Path) -> list[Path]:
    """Our copies, whole or not. Beside a database outside the data folder, other programs may keep theirs."""
    return [path for path in folder.glob("*.db") if path.is_file() and _is_ours(path)]


def newest_good(folder: Path, revisions: Collection[str]) -> tuple[Path | None, list[Path]]:
    """The newest copy that `restore` would take, and the newer ones that it would not."""
    copies = [path for path in stored_in(folder) if not path.match("replaced-*")]
    bad: list[Path] = []
    for path in sorted(copies, key=lambda path: (_taken_at(path), path.name), reverse=True):
        with suppress(StorageError):
            if _check_copy(path) in revisions:
                return path, bad
        bad.append(path)
    return None, bad


def retire(database: Path) -> Path | None:
    """Move it and its backups to a new folder among them, where no rotation looks."""
    folder = database.parent / FOLDER
    kept = new_name(folder, "before-afresh", suffix="")
    # The backups go last: if this is cut short, they keep a start from going ahead.
    paths = [path for file in (database, *stored_in(folder)) for path in files_of(file)]
    with _reporting(f"cannot move the old files to {kept}"):
        for path in filter(Path.exists, paths):
            kept.mkdir(mode=0o700, parents=True, exist_ok=True)
            taken = (kept / path.name).exists()
            move(path, new_name(kept, path.stem, path.suffix) if taken else kept / path.name)
    return kept if kept.exists() else None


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


def _is_ours(path: Path) -> bool:
    with suppress(StorageError):
        return path.name.startswith(_KINDS) or examine(path) is not None
    return False


def _check_copy(path: Path) -> str:
    """Gives its revision. The fault of a copy must not pass for a loss of the database itself."""
    try:
        revision = examine(path, fully=True)
    except LostDatabase as error:
        raise StorageError(f"it is {error.state}") from error
    if revision is None:
        raise StorageError("it is not a database of Dingning's")
    return revision


def _taken_at(path: Path) -> datetime:
    """Copying a folder may renew its files' times, so a time in the name sets a limit."""
    limits = [datetime.fromtimestamp(path.stat().st_mtime, UTC)]
    for form, leeway_h in ((f"manual-{_STAMP}", 0), ("daily-%Y-%m-%d", 36)):  # The day is in any zone.
        with suppress(ValueError):
            named = datetime.strptime(path.stem.partition("_")[0], form).replace(tzinfo=UTC)
            limits.append(named + timedelta(hours=leeway_h, seconds=1))
    return min(limits)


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
