"""Whether a SQLite file can be trusted. Looking changes neither the file nor its log."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from storage.database import StorageError

MIGRATIONS = Path(__file__).with_name("migrations")
READ_WHOLE_BELOW = 16 * 2**20
"""A file of fewer bytes is read from end to end at every start."""
_OUR_TABLES = {"inbox", "outbox", "reminders", "preferences"}
_BUSY_S = 10
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class LostDatabase(StorageError):
    """It is damaged, or it is empty or missing though it once held data."""

    def __init__(self, file: Path, state: str) -> None:
        super().__init__(f"the database {file} is {state}")
        self.file, self.state = file, state


def examine(file: Path, *, fully: bool = False) -> str | None:
    """The schema's revision, or None if nothing was ever stored in the file.

    Unless it is examined `fully`, the time that this takes does not grow with the data.
    """
    try:
        return _examine(file, fully)
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
        raise LostDatabase(file, "damaged (malformed text)") from error
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _SIGNS_OF_DAMAGE:
            raise LostDatabase(file, f"damaged ({error})") from error
        raise StorageError(f"cannot open the database {file}: {error}") from error


def blank_state(file: Path) -> str:
    return "empty" if file.exists() else "missing"


def connect(path: Path, access: str = "mode=rw") -> sqlite3.Connection:
    """It never creates the file."""
    uri = path.absolute().as_uri().removeprefix("file:")
    # With an empty authority, which a Windows share's name would otherwise fill.
    uri = uri if uri.startswith("///") else f"//{uri}"
    return sqlite3.connect(f"file:{uri}?{access}", uri=True, timeout=_BUSY_S, isolation_level=None)


def _examine(file: Path, fully: bool) -> str | None:
    if _size(file) <= 1:  # SQLite takes this for a new file, and would delete the log beside it.
        if _size(_log_of(file)):
            raise LostDatabase(file, blank_state(file))
        return None
    with _reading(file) as connection:
        revision = _revision(file, connection)
        [page_size] = connection.execute("PRAGMA page_size").fetchone()
        if _size(file) % page_size and not _size(_log_of(file)):  # SQLite would read zeros for the rest.
            raise LostDatabase(file, "damaged (it ends in the middle of a page)")
        if fully:
            _check_pages(file, connection, "integrity_check")
        elif _size(file) < READ_WHOLE_BELOW or _seems_cut_short(file):
            _check_pages(file, connection, "quick_check")
        else:
            _read_both_ends(connection)
        return revision


def _log_of(file: Path) -> Path:
    file = file.resolve()
    return file.with_name(f"{file.name}-wal")


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0


@contextmanager
def _reading(file: Path) -> Iterator[sqlite3.Connection]:
    """A writer would fold the log into the file as it closed, and a plain reader would create a log."""
    with closing(connect(file, "mode=ro" if _log_of(file).exists() else "immutable=1")) as connection:
        connection.execute("BEGIN")
        yield connection


def _check_pages(file: Path, connection: sqlite3.Connection, pragma: str) -> None:
    [verdict] = connection.execute(f"PRAGMA {pragma}(1)").fetchone()
    if verdict != "ok":
        raise LostDatabase(file, f"damaged ({verdict.splitlines()[-1]})")


def _seems_cut_short(file: Path) -> bool:
    """Only a closer look can tell, since after a crash the log may hold the pages that the file lacks."""
    try:
        with closing(connect(file, "immutable=1")) as alone:
            [size] = alone.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    except sqlite3.DatabaseError:
        return True
    return bool(_size(file) < size[0])


def _read_both_ends(connection: sqlite3.Connection) -> None:
    """From the root of every table and index down to its first and its last entry."""
    trees = connection.execute(
        """SELECT tbl_name, 'NOT INDEXED', 'rowid', '' FROM sqlite_master WHERE type = 'table'
        UNION ALL
        SELECT tbl_name, printf('INDEXED BY "%w"', tree.name), printf('"%w"', key.name), coalesce(sql, '')
        FROM sqlite_master AS tree, pragma_index_info(tree.name) AS key
        WHERE tree.type = 'index' AND key.seqno = 0 AND key.name IS NOT NULL"""
    ).fetchall()
    for table, way, key, definition in trees:
        condition = definition.partition(" WHERE ")[2] or "1"  # A partial index serves no other query.
        for order in ("ASC", "DESC"):
            # An operator's own table or index may not suit the query. Damage raises another error.
            with suppress(sqlite3.OperationalError):
                query = f'SELECT 1 FROM "{table}" {way} WHERE {condition} ORDER BY {key} {order} LIMIT 1'
                connection.execute(query).fetchall()


def _revision(file: Path, connection: sqlite3.Connection) -> str | None:
    tables = {name for [name] in connection.execute("SELECT name FROM sqlite_master")}
    row = "alembic_version" in tables and connection.execute("SELECT * FROM alembic_version").fetchone()
    if not row:
        return None
    is_known = any(path.name.startswith(f"{row[0]}_") for path in (MIGRATIONS / "versions").iterdir())
    if is_known and (lacking := _OUR_TABLES - tables):  # A newer schema may have other tables.
        raise LostDatabase(file, f"damaged (it lacks {', '.join(sorted(lacking))})")
    return str(row[0])
