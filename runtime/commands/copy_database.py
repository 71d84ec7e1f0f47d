"""`copy-database`: from SQLite into the PostgreSQL database that the settings name."""

from argparse import Namespace
from contextlib import closing

from runtime.data_folder import DATABASE_FILE, database_url, sole_daemon
from runtime.errors import UsageError
from runtime.settings import Settings
from storage.copying import copy_database
from storage.database import sqlite_url
from storage.migrate import open_database


def run(options: Namespace, settings: Settings) -> None:
    url = database_url(settings, options.data_dir)
    if url.get_backend_name() != "postgresql":
        raise UsageError("first set `database` in the settings to the URL of an empty PostgreSQL database")
    file = options.file or options.data_dir / DATABASE_FILE
    if not file.is_file():
        raise UsageError(f"there is no SQLite database at {file}")
    with (
        sole_daemon(options.data_dir),
        closing(open_database(sqlite_url(file))) as source,
        closing(open_database(url)) as target,
    ):
        counts = copy_database(source, target)
    print(
        f"Copied {sum(counts.values())} rows from {file} to {url.database}. The SQLite file is still there."
    )
