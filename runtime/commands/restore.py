"""`restore`: put a backup in the database's place."""

from argparse import Namespace

from runtime.data_folder import sole_daemon, sqlite_file
from runtime.errors import UsageError
from runtime.settings import Settings
from storage.backups import restore
from storage.migrate import known_revisions


def run(options: Namespace, settings: Settings) -> None:
    database = sqlite_file(settings, options.data_dir)
    if database is None:
        raise UsageError("the database is PostgreSQL; restore what pg_dump wrote with pg_restore or psql")
    if not options.file.is_file():
        raise UsageError(f"there is no file {options.file}")
    if database.exists() and options.file.samefile(database):
        raise UsageError(f"{options.file} is the database itself; name a backup")
    with sole_daemon(options.data_dir, advice="; stop it before restoring"):
        kept = restore(options.file, database, known_revisions())
    print(f"Restored {database} from {options.file}.")
    if kept:
        print(f"The database that it replaced is kept as {kept}.")
    print(
        "Whatever was set, changed or cancelled after the backup is undone. Reminders that have fallen due\n"
        "since then go out at the next start, even those already sent; a repeating one goes once."
    )
