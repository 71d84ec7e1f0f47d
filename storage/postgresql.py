"""What is particular to PostgreSQL: connection settings, and the lock on an account."""

import hashlib
import selectors
import threading
import time
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import URL
from sqlalchemy.exc import OperationalError

_ANSWER_WITHIN_S = 3.0
_SILENCE_ENDS_LOCK = "6s"
"""The server then frees the lock of a daemon that is frozen or cut off."""

_CLIENT = {
    "application_name": "dingning",
    "client_encoding": "utf8",
    "connect_timeout": "3",
    "keepalives_idle": "2",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "5000",
}
_SERVER = (
    "SET lock_timeout = '10s'; SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1;"
    "SET tcp_keepalives_count = 3; SET tcp_user_timeout = 5000"
)


def with_timeouts(url: URL) -> URL:
    """What the URL says itself wins."""
    return url.update_query_dict({key: value for key, value in _CLIENT.items() if key not in url.query})


class _WithoutNul(StrDumperUnknown):
    """PostgreSQL refuses a NUL in text, and a member's message may hold one."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", ""))


def configure(durable: bool, connection: psycopg.Connection[Any], _record: object) -> None:
    connection.adapters.register_dumper(str, _WithoutNul)
    connection.execute(_SERVER if durable else f"{_SERVER}; SET synchronous_commit = off")
    connection.commit()


class AccountLock:
    """A session advisory lock on a connection of its own. Once lost or closed, it is so for good."""

    def __init__(self, url: URL, account: str) -> None:
        self._address = url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._account = account
        self._connection: psycopg.Connection[Any] | None = None
        self._one_at_a_time = threading.Lock()

    def acquire(self) -> bool:
        """False while another daemon has it. With the database away it raises `OperationalError`."""
        digest = hashlib.sha256(f"dingning account {self._account}".encode()).digest()
        if self._connection is None:
            try:
                self._connection = psycopg.connect(self._address, autocommit=True)
            except psycopg.Error as error:
                raise OperationalError(None, None, error) from None
            self._ask(f"{_SERVER}; SET idle_session_timeout = '{_SILENCE_ENDS_LOCK}'")
        return self._ask(f"SELECT pg_try_advisory_lock({int.from_bytes(digest[:8], signed=True)})") == b"t"

    def confirm(self) -> None:
        """Raise `OperationalError` unless the session, and with it the lock, is alive at this moment."""
        self._ask("SELECT 1")

    def close(self) -> None:
        with self._one_at_a_time:
            if self._connection is not None:
                self._connection.close()

    def _ask(self, query: str) -> bytes | None:
        assert self._connection is not None
        with self._one_at_a_time:
            try:
                return _answer(self._connection, query)
            except (psycopg.Error, OSError) as error:
                self._connection.close()
                raise OperationalError(None, None, error) from None


def _answer(connection: psycopg.Connection[Any], query: str) -> bytes | None:
    """Through libpq itself, because `execute` would wait for ever on a server that hangs."""
    wire, deadline, value = connection.pgconn, time.monotonic() + _ANSWER_WITHIN_S, None
    wire.send_query(query.encode())
    with selectors.DefaultSelector() as selector:
        selector.register(wire.socket, selectors.EVENT_READ)
        while True:
            while wire.is_busy():
                if not selector.select(deadline - time.monotonic()):
                    raise TimeoutError("the database did not answer in time")
                wire.consume_input()
            if (result := wire.get_result()) is None:
                return value
            if result.status == psycopg.pq.ExecStatus.FATAL_ERROR:
                raise psycopg.OperationalError(result.error_message.decode(errors="replace").strip())
            value = result.get_value(0, 0) if result.ntuples else None
