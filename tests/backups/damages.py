"""Ways to lose a SQLite database, and what an operator sees and does next."""

import hashlib
import random
import sqlite3
import subprocess
from contextlib import closing
from functools import partial

PAGE = 4096


def zero_page(file, number):
    with file.open("r+b") as opened:
        opened.seek((number - 1) * PAGE)
        opened.write(bytes(PAGE))


def root_pages(file):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
        return dict(connection.execute("SELECT name, rootpage FROM sqlite_master WHERE rootpage > 0"))


def zero_root(name, file):
    zero_page(file, root_pages(file)[name])


def cut_off(count, file):
    with file.open("r+b") as opened:
        opened.truncate(file.stat().st_size - count)


DAMAGES = {
    "inbox's root zeroed": partial(zero_root, "inbox"),
    "outbox's root zeroed": partial(zero_root, "outbox"),
    "header zeroed": lambda file: zero_page(file, 1),
    "last page cut off": partial(cut_off, PAGE),
    "cut in half": lambda file: cut_off(file.stat().st_size // 2, file),
    "garbage": lambda file: file.write_bytes(random.Random(1).randbytes(20 * PAGE)),
    "emptied": lambda file: file.write_bytes(b""),
    "missing": lambda file: file.unlink(),
}


def fingerprints(database):
    """Of the database, its log and its backups. The `-shm` file holds no data."""
    files = [database, database.with_name(f"{database.name}-wal"), *database.parent.glob("backups/*.db*")]
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files if file.exists()}


def printed_command(output, name):
    """The line that the operator is given to paste, or an empty one."""
    return next(
        (line.strip() for line in output.splitlines() if "robot.py" in line and f" {name} " in line), ""
    )


def paste(command, folder):
    return subprocess.run(command, shell=True, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)
