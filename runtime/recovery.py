"""What the operator is told to do about a database that is lost."""

import os
import shlex
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from runtime.data_folder import DATABASE_FILE, EmptiedPostgresql
from storage import backups
from storage.migrate import known_revisions
from storage.soundness import LostDatabase

_ROBOT = Path(__file__).parents[1] / "robot.py"


def with_remedy(error: Exception, options: Namespace) -> str:
    """Each command stands on a line of its own, with whole paths, since a service has a folder of its own."""
    if isinstance(error, LostDatabase):
        remedy = _for_sqlite(error.file, options)
    elif isinstance(error, EmptiedPostgresql):
        remedy = ["Check `database` in the settings, or put your dump back with pg_restore or psql."]
    else:
        return str(error)
    afresh = "Or, to begin again with no data (the old files are set aside, not deleted), run:"
    return "\n".join(
        [f"{error}. Nothing was repaired or replaced.", *remedy, afresh, _command(options, "start-afresh")]
    )


def _for_sqlite(file: Path, options: Namespace) -> list[str]:
    good, bad = backups.newest_good(file.parent / backups.FOLDER, known_revisions())
    lines = [f"Passed over as unusable: {', '.join(path.name for path in bad)}."] if bad else []
    if not file.is_absolute() and file != options.data_dir / DATABASE_FILE:
        lines.append(f"`database` is a relative path, so first change to the folder {Path.cwd()}")
    if good:
        lines.append("To go back to the newest good backup, stop Dingning if it is running, and run:")
    else:
        lines.append(
            "There is no good backup beside it. To restore a backup that you keep elsewhere, "
            "or what `.recover` in the sqlite3 shell saves from a copy of the file, run:"
        )
    return [*lines, _command(options, "restore", str(good.absolute()) if good else "FILE")]


def _command(options: Namespace, *words: str) -> str:
    command = [sys.executable, str(_ROBOT), *words]
    config = options.config or Path("config.yaml")
    if config.exists():
        command += ["--config", str(config.absolute())]
    command += ["--data-dir", str(options.data_dir.absolute())]
    return "  " + (subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command))
