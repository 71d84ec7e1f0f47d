"""Brings a database up to the schema that this code knows."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import URL, inspect, text
from sqlalchemy.exc import DBAPIError

from storage import backups
from storage.database import Database, StorageError
from storage.soundness import MIGRATIONS, LostDatabase, blank_state, examine

_BACKUPS_KEPT = 3


def open_database(
    url: URL, *, durable: bool = True, before_creating: Callable[[], None] = lambda: None
) -> Database:
    """`before_creating` may raise, to keep a database that has no tables as it is."""
    database = Database(url, durable=durable)
    if file := database.file:
        refuse_if_lost(file)
        backups.keep_private(file)
    try:
        with database.migrating():
            _upgrade(database, before_creating)
    except BaseException as error:
        database.close()
        if isinstance(error, DBAPIError):
            raise StorageError(f"cannot open the database {url.database}: {error.orig}") from error
        raise
    return database


def refuse_if_lost(file: Path, *, fully: bool = False) -> None:
    """A blank file with no backups is a first start, or what a crash left of one."""
    if examine(file, fully=fully) is None and backups.stored_in(file.parent / backups.FOLDER):
        raise LostDatabase(file, f"{blank_state(file)}, though there are backups beside it")


def known_revisions() -> list[str]:
    """From the file names, which spares an ordinary start the import of Alembic."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_revision(database: Database) -> str | None:
    with database.engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        return revision


def _back_up(file: Path, revision: str) -> None:
    """One name for each schema, so that an upgrade that fails at every start pushes out no older copy."""
    target = file.parent / backups.FOLDER / f"before-upgrade-{revision}.db"
    try:
        backups.back_up(file, target)
    except LostDatabase:
        raise
    except StorageError as error:
        raise StorageError(f"{error}. The database was not upgraded.") from error
    backups.rotate(target.parent, "before-upgrade", _BACKUPS_KEPT, target)


def _upgrade(database: Database, before_creating: Callable[[], None]) -> None:
    known, stored = known_revisions(), stored_revision(database)
    if stored is not None and stored not in known:
        raise StorageError(
            f"the database has schema {stored}, which is newer than this version of Dingning knows "
            f"({known[-1]}). It was left untouched; upgrade Dingning."
        )
    if stored is None:
        before_creating()
    if database.is_sqlite:
        with database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    if stored == known[-1]:
        return
    if stored is not None and database.file:
        _back_up(database.file, stored)
    from alembic import command
    from alembic.config import Config

    with database.write() as session:
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
