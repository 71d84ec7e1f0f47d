"""Brings a database up to the schema that this code knows."""

from pathlib import Path

from sqlalchemy import URL, inspect, text
from sqlalchemy.exc import DBAPIError

from storage.database import Database, StorageError

MIGRATIONS = Path(__file__).with_name("migrations")


def open_database(url: URL, *, durable: bool = True) -> Database:
    database = Database(url, durable=durable)
    try:
        _upgrade(database)
    except BaseException as error:
        database.close()
        if isinstance(error, DBAPIError):
            raise StorageError(f"cannot open the database {url.database}: {error.orig}") from error
        raise
    return database


def known_revisions() -> list[str]:
    """From the file names, which spares an ordinary start the import of Alembic."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_revision(database: Database) -> str | None:
    with database.engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        return revision


def _upgrade(database: Database) -> None:
    known, stored = known_revisions(), stored_revision(database)
    if stored is not None and stored not in known:
        raise StorageError(
            f"the database has schema {stored}, which is newer than this version of Dingning knows "
            f"({known[-1]}). It was left untouched; upgrade Dingning."
        )
    if database.is_sqlite:
        with database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    if stored == known[-1]:
        return
    from alembic import command
    from alembic.config import Config

    with database.write() as session:
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
