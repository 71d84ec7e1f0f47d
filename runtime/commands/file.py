"""`file`: saves a file that could not be sent."""

from argparse import Namespace

from runtime.data_folder import existing_database
from runtime.errors import UsageError
from runtime.settings import Settings
from storage.files import save
from storage.outbox import stored_file


def run(options: Namespace, settings: Settings) -> None:
    with existing_database(settings, options.data_dir) as database:
        file = stored_file(database, options.number) if 0 < options.number < 2**63 else None
    if file is None:
        raise UsageError(
            f"there is no file {options.number}; "
            f"one that was not delivered is kept for {settings.limits.keep_days} days"
        )
    try:
        print(save(file, options.folder))
    except OSError as error:
        raise UsageError(f"cannot write in {options.folder}: {error.strerror}") from None
