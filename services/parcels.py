"""Sends a file behind its text, and tells the member where to get one that did not go."""

from collections.abc import Callable
from dataclasses import replace

from storage.files import File
from storage.identity import EVERYONE
from storage.outbox import Letter, Outbox, Queued
from storage.tables.queues import Delivery

REFUSED = "被平台拒收了，没有发出来"
FAILED = "试了几次都没能发出来"
UNKNOWN = "可能没有送到"


class Parcels:
    def __init__(self, outbox: Outbox, max_upload: Callable[[str], int], keep_days: int) -> None:
        """`max_upload` takes an account id."""
        self._outbox = outbox
        self._max_upload = max_upload
        self._keep_days = keep_days

    def put(self, letter: Letter, file: File) -> None:
        """Part of the caller's transaction."""
        if (obstacle := self.obstacle(letter.chat.account, file)) is None:
            self._outbox.put(letter)
            self._outbox.put_file(letter, file)
        elif file.optional:
            self._outbox.put(letter)
        else:
            note = self._note(self._outbox.put_file(letter, file, Delivery.KEPT), file.name, obstacle)
            self._outbox.put(replace(letter, text=f"{letter.text}\n{note}"))

    def obstacle(self, account: str, file: File) -> str | None:
        """Why this account cannot send it, in words for the member."""
        if not (limit := self._max_upload(account)):
            return "没有发出来，我在这里发不了文件"
        if len(file.content) > limit:
            return f"没有发出来，这里最大只能发 {limit / 2**20:.3g} MB"
        return None

    def tell(self, row: Queued, fate: str) -> None:
        """The text has gone ahead, so the member is waiting for this file."""
        if row.file_name and not row.file_optional:
            note = self._note(row.id, row.file_name, fate)
            at_list = "" if EVERYONE in row.at_list else row.at_list
            self._outbox.put(Letter(row.chat, note, at_list, row.addressee, request_id=row.request_id))

    def _note(self, number: int, name: str, fate: str) -> str:
        return (
            f"文件「{name}」{fate}。它会保留 {self._keep_days} 天，"
            f"管理员可以在管理后台的「投递」页下载，或运行 python robot.py file {number} 取出。"
        )
