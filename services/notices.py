"""Tells the admins of something that only they can mend."""

from collections.abc import Callable
from functools import partial

from loguru import logger
from sqlalchemy.exc import SQLAlchemyError

from services.access import Access
from storage.database import Database
from storage.outbox import Letter, Outbox

NOTICE = "notice"


class Notices:
    def __init__(self, database: Database, access: Access, outbox: Outbox, accounts: list[str]) -> None:
        self._database = database
        self._access = access
        self._outbox = outbox
        self._accounts = accounts
        self._unstored: set[str] = set()
        """Sent outside while the database was away. A caller that tries again must not repeat them."""
        self.send_outside: Callable[[str], None] = lambda _: None
        """The daemon puts its own here, which returns at once."""

    def tell_admins(self, text: str) -> None:
        """Part of the caller's transaction: what is rolled back is not told."""
        logger.warning("Notice to the admins: {}", text)
        try:
            with self._database.unit():
                self._queue(text)
                self._database.after_commit(partial(self._stored, text))
        except SQLAlchemyError:
            if text not in self._unstored:
                self._unstored.add(text)
                self.send_outside(text)
            raise

    def raise_alarm(self, text: str) -> None:
        """For what is true whatever the database does. It goes outside first, in case that hangs."""
        logger.warning("Notice to the admins: {}", text)
        self.send_outside(text)
        try:
            self._queue(text)
        except SQLAlchemyError as error:
            logger.error("The notice could not be stored ({})", type(error).__name__)

    def _queue(self, text: str) -> None:
        admins = [admin for account in self._accounts for admin in self._access.admins(account)]
        self._outbox.put(*(Letter(admin.private_chat, f"⚠️ {text}", merge=NOTICE) for admin in admins))

    def _stored(self, text: str) -> None:
        if text in self._unstored:
            self._unstored.discard(text)
        else:
            self.send_outside(text)
