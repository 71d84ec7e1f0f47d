"""The data folder and its database."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError

from runtime.errors import UsageError
from runtime.settings import Settings
from storage.database import Database, StorageError, sqlite_url
from storage.migrate import open_database, refuse_if_lost

DATABASE_FILE = "dingning.db"
POSTGRESQL_MARK = "postgresql.txt"
"""It names the database that was last opened from this folder, which therefore had tables."""
_LOCK_FILE = "dingning.lock"


class EmptiedPostgresql(StorageError):
    """It has no tables, yet this is no first start."""


def create_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"cannot use {folder} as the data folder: {error.strerror}") from None


def account_folder(folder: Path, account: str) -> Path:
    return folder / "accounts" / account


def database_url(settings: Settings, folder: Path) -> URL:
    if settings.database is None:
        return sqlite_url(folder / DATABASE_FILE)
    try:
        url = make_url(settings.database.get_secret_value())
    except (ArgumentError, ValueError):
        url = None
    if url and url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    if not url or url.drivername not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise UsageError(
            "`database` must be a URL such as postgresql+psycopg://user:password@host/name or sqlite:///file.db"
        )
    if find_spec("psycopg") is None:
        raise UsageError(
            'PostgreSQL needs the extra `postgresql`; in the clone, run: pip install ".[postgresql]"'
        )
    return url.set(drivername="postgresql+psycopg")


def is_on_postgresql(settings: Settings) -> bool:
    return settings.database is not None and settings.database.get_secret_value().startswith("postgres")


def sqlite_file(settings: Settings, folder: Path) -> Path | None:
    """None for PostgreSQL, whether or not its driver is installed."""
    if is_on_postgresql(settings):
        return None
    return Path(database_url(settings, folder).database or "")


def stored_database(settings: Settings, folder: Path) -> AbstractContextManager[Database]:
    create_folder(folder)
    url = database_url(settings, folder)
    if url.get_backend_name() == "sqlite":
        return _watched_for_damage(open_database(url))
    database = open_database(url, before_creating=partial(refuse_if_used_before, url, folder))
    with suppress(OSError):  # A full disk here need not stop a database that lies elsewhere.
        if not _is_marked(url, folder):
            (folder / POSTGRESQL_MARK).write_bytes(str(url.database).encode())
    return closing(database)


@contextmanager
def _watched_for_damage(database: Database) -> Iterator[Database]:
    """A command that trips over damage deep in a large file ends with the remedy, not with a traceback."""
    with closing(database):
        try:
            yield database
        except DatabaseError:
            if database.file:
                refuse_if_lost(database.file, fully=True)
            raise


def refuse_if_used_before(url: URL, folder: Path) -> None:
    """For a PostgreSQL database that has no tables."""
    if _is_marked(url, folder):
        raise EmptiedPostgresql(
            f"the PostgreSQL database {url.database} is empty, though it was in use before"
        )


def _is_marked(url: URL, folder: Path) -> bool:
    try:
        return (folder / POSTGRESQL_MARK).read_bytes() == str(url.database).encode()
    except OSError:
        return False


def existing_database(settings: Settings, folder: Path) -> AbstractContextManager[Database]:
    """For a command that only reads, which must not create an empty one in a mistyped folder."""
    if settings.database is None and not (folder / DATABASE_FILE).exists():
        refuse_if_lost(folder / DATABASE_FILE)
        raise UsageError(f"there is no database in {folder}; name the data folder with --data-dir")
    return stored_database(settings, folder)


@contextmanager
def temporary_database() -> Iterator[Database]:
    with (
        TemporaryDirectory(prefix="dingning-", ignore_cleanup_errors=True) as folder,
        closing(open_database(sqlite_url(Path(folder, DATABASE_FILE)), durable=False)) as database,
    ):
        yield database


def sole_daemon(folder: Path, advice: str = "") -> AbstractContextManager[object]:
    """The system drops the lock when the process dies, however it dies."""
    create_folder(folder)
    lock = FileLock(folder / _LOCK_FILE, timeout=1)  # It outwaits a look by `is_in_use`.
    try:
        return lock.acquire()
    except Timeout:
        raise UsageError(f"another Dingning is already running on the data folder {folder}{advice}") from None
    except OSError as error:
        raise UsageError(f"cannot write to the data folder {folder}: {error.strerror}") from None


def is_in_use(folder: Path) -> bool:
    """Whether a daemon holds the folder. When that cannot be told, it is safer to think so."""
    try:
        if not (folder / _LOCK_FILE).exists():
            return False
        with FileLock(folder / _LOCK_FILE, timeout=0.2):
            return False
    except OSError:  # Timeout is one.
        return True
