"""`backup`: a checked copy of the database, taken while the daemon runs."""

from argparse import Namespace
from pathlib import Path

from runtime.data_folder import sqlite_file
from runtime.errors import UsageError
from runtime.settings import Settings
from storage.backups import FOLDER, back_up, files_of, new_name
from storage.migrate import refuse_if_lost


def run(options: Namespace, settings: Settings) -> None:
    database = sqlite_file(settings, options.data_dir)
    if database is None:
        raise UsageError("the database is PostgreSQL; back it up with pg_dump")
    refuse_if_lost(database)
    if not database.is_file():
        raise UsageError(f"there is no database at {database}; is --data-dir right?")
    target = Path(options.file) if options.file else new_name(database.parent / FOLDER, "manual")
    if target.is_dir() or (options.file or "").endswith(("/", "\\")):
        target = new_name(target, "manual")
    if target.resolve() in files_of(database.resolve()):
        raise UsageError(f"{target} belongs to the database itself; name another file")
    if target.exists() and not _is_replaceable(target):
        raise UsageError(f"{target} exists and is not an earlier backup; name another file")
    back_up(database, target)
    print(target)


def _is_replaceable(path: Path) -> bool:
    """A nightly job may write to one name, but a slip must not destroy a document or a database in use."""
    if not path.is_file() or any(side_file.exists() for side_file in files_of(path)[1:]):
        return False
    try:
        with path.open("rb") as file:
            return file.read(16) in (b"", b"SQLite format 3\0")
    except OSError:
        return False
