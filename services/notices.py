"""Tells the admins of something that only they can mend."""

from loguru import logger

from services.access import Access
from storage.outbox import Letter, Outbox

NOTICE = "notice"


class Notices:
    def __init__(self, access: Access, outbox: Outbox, accounts: list[str]) -> None:
        self._access = access
        self._outbox = outbox
        self._accounts = accounts

    def tell_admins(self, text: str) -> None:
        logger.warning("Notice to the admins: {}", text)
        admins = [admin for account in self._accounts for admin in self._access.admins(account)]
        self._outbox.put(*(Letter(admin.private_chat, f"⚠️ {text}", merge=NOTICE) for admin in admins))
