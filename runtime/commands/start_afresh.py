"""`start-afresh`: set the database and its backups aside, so that the next start has no data.

It is not a flag of `run`, which could be left in a service's command line and act at every restart.
"""

from argparse import Namespace

from runtime.data_folder import POSTGRESQL_MARK, sole_daemon, sqlite_file
from runtime.settings import Settings
from storage.backups import retire


def run(options: Namespace, settings: Settings) -> None:
    database = sqlite_file(settings, options.data_dir)
    with sole_daemon(options.data_dir, advice="; stop it first"):
        if database is None:
            (options.data_dir / POSTGRESQL_MARK).unlink(missing_ok=True)
            print("PostgreSQL itself was not changed. If it is empty, the next start begins with no data.")
            return
        kept = retire(database)
    print(f"The old files are kept in {kept}, until you delete them." if kept else "There were no old files.")
    print("The next start begins with no data.")
