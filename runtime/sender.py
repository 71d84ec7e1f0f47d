"""Empties one account's outbox."""

import random
import threading
import time
from collections.abc import Callable, Sequence
from datetime import datetime

from loguru import logger
from sqlalchemy.exc import OperationalError

from platforms.messages import Outcome, Outgoing, SendResult
from runtime.bot import Account
from runtime.composing import compose
from runtime.health.sends import Sends
from runtime.turns import Paced, Unpaced
from services import parcels
from services.hub import Services
from services.notices import NOTICE
from services.reminders.undelivered import UNDELIVERED, Undelivered
from storage.identity import EVERYONE, Chat
from storage.outbox import MAX_UNKNOWNS, Lane, Queued, stored_file
from storage.tables.queues import Delivery, Priority

IDLE_S = 3.0
"""How often the queue is looked at unprompted, for what another process has put there."""
MAX_BACKOFF_S = 60
MAX_FAILURES = 10
"""A reply or a file is given up after this many. A pushed text never is, but its owner and the admins hear."""
_JITTER = 0.25
_LEFT_AS = {Outcome.REFUSED: Delivery.REFUSED, Outcome.UNKNOWN: Delivery.UNKNOWN}


class Sender:
    def __init__(
        self, name: str, account: Account, services: Services, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self.wake = threading.Event()
        self.sends = Sends()
        self._name = name
        self._platform = account.platform
        self._may_repeat = not account.platform.capabilities.idempotent
        """Whether a power cut may repeat the latest sends. A platform that knows keys promises that nothing does."""
        self._gap_s = 60 / account.send_per_minute if account.send_per_minute else 0
        self._services = services
        self._outbox = services.outbox
        self._monotonic = monotonic
        self._next_turn = 0.0
        self._turns = (
            Paced(name, self._outbox, services.clock) if self._gap_s else Unpaced(name, self._outbox)
        )
        self._undelivered = Undelivered(services.reminders, services.access, self._outbox)
        self._kept_notes: set[int] = set()
        self._resting: dict[Lane, float] = {}
        self._resting_files: dict[int, float] = {}
        """By row. A file that fails rests alone, so that no reminder waits behind it."""
        self._wrote: set[Chat] = set()
        """Private chats whose member has just written. That may have opened them, so their rest is over."""
        self._refusing: set[Chat] = set()
        self._up_since: datetime | None = None
        self._heard_while_sending = False
        self._holding: set[Chat] | None = None
        """The chats with held messages, once looked up. It spares every other message a query."""
        self._unrecorded: tuple[list[Queued], SendResult] | None = None
        """A send that has ended, until the database takes its result. Nothing else leaves meanwhile."""
        self._in_doubt = True
        """Whether some send may have ended as unknown. It is so at start, after a possible crash."""

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self.wake.clear()
            try:
                wait_s = self.step()
            except OperationalError as error:
                logger.error("The database failed, so sending on {} waits: {}", self._name, error.orig)
                self._in_doubt, wait_s = True, 1.0
            except Exception:
                logger.exception("Sending on {} failed", self._name)
                self._in_doubt, wait_s = True, 1.0
            if wait_s:
                self.wake.wait(wait_s)

    def step(self) -> float:
        """Send at most one message, and give the seconds until it is worth coming back."""
        self._record()
        if not self._platform.link.up:
            self._up_since = None
            return IDLE_S
        if self._in_doubt:
            if self._platform.capabilities.idempotent and (unsettled := self._outbox.unsettled(self._name)):
                return self._ask_again(*unsettled)
            self._outbox.recover(self._name)
            if not self._platform.probe():
                return 0.5
            self._outbox.requeue_unknown_pushes(self._name)
            with self._services.database.unit():
                for row in self._outbox.keep_unknown_files(self._name):
                    self._services.parcels.tell(row, parcels.UNKNOWN)
            self._in_doubt = False
        self._up_since = self._up_since or self._services.clock()
        now = self._monotonic()
        if now < self._next_turn:
            return self._next_turn - now
        wrote, self._wrote = self._wrote, set()
        self._resting = {
            lane: end for lane, end in self._resting.items() if end > now and lane[0] not in wrote
        }
        self._resting_files = {row: end for row, end in self._resting_files.items() if end > now}
        batch = self._turns.next_batch(self._resting, self._resting_files)
        if not batch:
            ends = *self._resting.values(), *self._resting_files.values()
            return min([IDLE_S, *(until - now for until in ends)])
        if batch[0].file_name:
            self._send_file(batch[0])
        else:
            self._send_text(batch, self._up_since)
        return 0

    def acknowledge_late(self, key: str) -> None:
        with self._services.database.transaction():
            if rows := self._outbox.unacknowledged(self._name, key):
                self._delivered(rows)
                self.sends.note_delivery(rows[0].chat)

    def heard_from(self, chat: Chat) -> None:
        self._heard_while_sending = True
        if not chat.is_group:
            self._wrote.add(chat)
        if self._holding is None or chat in self._holding:
            with self._services.database.transaction():  # The lock orders this against a send being settled.
                self._outbox.release(chat)
                self._holding = self._outbox.chats_with_held(self._name)

    def _ask_again(self, key: str, batch: list[Queued]) -> float:
        """The same rows under the same key, so that the platform can tell whether it has had them."""
        if not self._platform.probe():
            return 0.5
        if batch[0].file_name:
            self._send_file(batch[0], key)
        else:
            self._send_text(batch, self._up_since or self._services.clock(), key)
        return 0.2

    def _send_text(self, batch: list[Queued], up_since: datetime, key: str | None = None) -> None:
        chat = batch[0].chat
        text, at_list = compose(batch, self._services.clock(), up_since, lambda: self._everyone(chat))
        names = (
            {} if self._platform.capabilities.names else self._services.directory.chosen_among(chat, at_list)
        )
        if key := key or self._claim(batch):
            self._send(batch, Outgoing(key, chat, text, at_list, names))

    def _send_file(self, row: Queued, key: str | None = None) -> None:
        file = stored_file(self._services.database, row.id)
        if (key := key or self._claim([row])) is None:
            return
        if file is None:  # It was delivered, and an undo has queued its row again.
            self._outbox.settle([row], Delivery.SENT)
        elif obstacle := self._services.parcels.obstacle(self._name, file):  # The account has changed since.
            with self._services.database.transaction():
                self._outbox.settle([row], Delivery.KEPT)
                self._services.parcels.tell(row, obstacle)
        else:
            self._send([row], Outgoing(key, row.chat, "", file=file))

    def _claim(self, batch: list[Queued]) -> str | None:
        with self._services.database.sharing_flush(wanted=self._may_repeat):
            return self._outbox.claim(batch)

    def _send(self, batch: list[Queued], message: Outgoing) -> None:
        self._heard_while_sending = False
        try:
            result = self._platform.send(message)
        except Exception as error:
            logger.exception("The platform of {} raised", self._name)
            result = SendResult(Outcome.UNKNOWN, type(error).__name__)
        if result.tried:
            self._next_turn = self._monotonic() + self._gap_s * random.uniform(1, 1 + _JITTER)
        elif isinstance(self._turns, Paced):
            self._turns.give_back()
        if not message.file or result.outcome is Outcome.SENT:  # An account may be well and take no files.
            self.sends.note(message.chat, result, self._monotonic())
        self._unrecorded = batch, result
        self._record()

    def _record(self) -> None:
        if self._unrecorded is None:
            return
        (batch, result), self._unrecorded = self._unrecorded, None
        is_reply = (
            batch[0].priority == Priority.REPLY
        )  # Pushes come in runs, and a whole run must not repeat.
        try:
            with (
                logger.contextualize(request=batch[0].request_id or "-"),
                self._services.database.sharing_flush(wanted=self._may_repeat and is_reply),
                self._services.database.transaction(),
            ):
                self._settle(batch, result)
        except OperationalError:
            self._unrecorded = batch, result
            raise

    def _everyone(self, chat: Chat) -> Sequence[str]:
        return list(self._services.directory.small_group_members(chat) or [EVERYONE])

    def _settle(self, batch: list[Queued], result: SendResult) -> None:
        first, is_push = batch[0], batch[0].priority == Priority.PUSH
        if result.outcome is Outcome.SENT:
            logger.info("Sent to {}", first.chat)
            self._delivered(batch)
            return
        logger.warning("A send to {} ended as {}: {}", first.chat, result.outcome.value, result.detail)
        if result.pending:  # The rows keep their key, and nothing else leaves until they are settled.
            self._in_doubt, hopeless = True, False
        elif result.retry_after_s is not None:
            self._outbox.postpone(batch, result.detail)
            until = self._monotonic() + result.retry_after_s
            self._resting |= {(first.chat, priority): until for priority in Priority}
            hopeless = False
        elif result.outcome is Outcome.HELD or self._keeps_note(batch, result):
            self._outbox.settle(batch, Delivery.HELD, result.detail)
            self._holding = None
            if self._heard_while_sending:  # That message may have opened the window again.
                self._outbox.release(first.chat)
            hopeless = False
        elif first.file_name:
            self._settle_file(first, result)
            hopeless = False
        elif result.outcome is Outcome.UNKNOWN:
            self._outbox.settle(batch, Delivery.UNKNOWN, result.detail)
            self._in_doubt = True
            hopeless = is_push and first.unknowns + 1 == MAX_UNKNOWNS
        elif result.outcome is Outcome.REFUSED:
            self._outbox.settle(batch, Delivery.REFUSED, result.detail)
            hopeless = is_push or (
                first.merge not in (NOTICE, UNDELIVERED) and not self._was_refused(first.chat)
            )
        else:
            given_up = not is_push and first.failures + 1 >= MAX_FAILURES
            self._outbox.settle(batch, Delivery.FAILED if given_up else Delivery.QUEUED, result.detail)
            self._resting[first.chat, first.priority] = self._end_of_rest(first)
            hopeless = is_push and first.failures + 1 == MAX_FAILURES
        if hopeless:
            what = "提醒" if is_push else "回复"
            self._services.notices.tell_admins(f"发往 {first.chat} 的一条{what}没能送达（{result.detail}）。")
            self._undelivered.tell_owners(batch, _LEFT_AS.get(result.outcome, Delivery.QUEUED))

    def _settle_file(self, row: Queued, result: SendResult) -> None:
        if result.outcome is Outcome.UNKNOWN:
            self._outbox.settle([row], Delivery.UNKNOWN, result.detail)
            self._in_doubt = True
        elif result.outcome is Outcome.FAILED and row.failures + 1 < MAX_FAILURES:
            self._outbox.settle([row], Delivery.QUEUED, result.detail)
            self._resting_files[row.id] = self._end_of_rest(row)
        else:
            refused = result.outcome is Outcome.REFUSED
            self._outbox.settle([row], Delivery.REFUSED if refused else Delivery.FAILED, result.detail)
            self._services.parcels.tell(row, parcels.REFUSED if refused else parcels.FAILED)

    def _end_of_rest(self, row: Queued) -> float:
        return self._monotonic() + min(2.0 ** min(row.failures, 10) / 2, MAX_BACKOFF_S)

    def _keeps_note(self, batch: list[Queued], result: SendResult) -> bool:
        """Word of a lost push that is refused too gets one more try, when someone next writes there."""
        if result.outcome is not Outcome.REFUSED or batch[0].merge != UNDELIVERED:
            return False
        new = {row.id for row in batch} - self._kept_notes
        self._kept_notes |= new
        return bool(new)

    def _was_refused(self, chat: Chat) -> bool:
        """One notice is enough for a chat that refuses every reply."""
        known = chat in self._refusing
        self._refusing.add(chat)
        return known

    def _delivered(self, rows: Sequence[Queued]) -> None:
        self._outbox.settle(rows, Delivery.SENT)
        self._services.insisting.note_delivery(rows)
        self._undelivered.note_delivery(rows)
        self._refusing.discard(rows[0].chat)
