"""Plays the members, the model and the faults against one daemon."""

import itertools
import math
import random
import re
import sqlite3
import string
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pynng

from benchmarks.faults.audit import LABEL, Evidence
from tests.daemon import DaemonProcess, wechat_settings
from tests.standins import model
from tests.standins.agent_wechat import AgentWeChatServer
from tests.standins.web import WebServer
from tests.standins.wechat import WeChatServer

_GROUPS, _GROUP_SIZE = 40, 10
_UNANSWERED = 60
"""So many messages are kept waiting on the daemon, so that a fault finds it at work."""
_ACK_TIMEOUT_S = 1
_REDELIVER_AFTER_S = 3
_SETTLE_S = 120
_SEND = "FUNC_SEND_TXT"
_SERVERS = {"wechat": WeChatServer, "agent-wechat": AgentWeChatServer}


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    reminders: int = 10_000
    kills: int = 100
    drops: int = 30
    slow_acks: int = 30
    model_share: float = 0.03
    longest_wait_s: int = 30
    limit_s: int = 1800
    """After this, nothing more is asked for. What was asked for is still awaited and judged."""
    platform: str = field(default="wechat", metadata={"choices": list(_SERVERS)})


def endure(plan: Plan, folder: Path) -> Evidence:
    with _SERVERS[plan.platform]() as server, model.ModelServer() as llm, WebServer() as web:
        llm.always(partial(_answer_flakily, random.Random(plan.seed)))
        [link] = wechat_settings(server)["accounts"] if plan.platform == "wechat" else [server.entry]
        unpaced = {"groups": ["*"], "private": ["*"], "send_per_minute": 0}
        settings = {
            "accounts": [link | unpaced | {"id": "wechat", "timeout_s": _ACK_TIMEOUT_S}],
            "limits": {"commands_per_minute": 0},
            "models": [
                {"base_url": llm.base_url, "api_key": "sk-stand-in", "model": "flaky", "deadline_s": 1}
            ],
            "weather": {"base_url": web.url},
            "news": {"feeds": [f"{web.url}/feed"]},
        }
        with DaemonProcess(folder, settings) as daemon:
            ordeal = _Ordeal(plan, server, daemon)
            ordeal.run()
        ordeal.counts["model requests"] = len(llm.requests)
        return ordeal.gather()


def _answer_flakily(rng: random.Random, body: dict[str, Any]) -> object:
    if rng.random() < 0.3:
        busy = {"error": {"message": "busy"}}
        errors = [model.error(status, busy) for status in (429, 500, 503)]
        return rng.choice([*errors, model.raw("<html>"), model.hangs(), model.blank_lines()])
    last = body["messages"][-1]
    asked = re.search(rf"(\d+秒后)要取({LABEL.pattern})", last["content"]) if last["role"] == "user" else None
    if asked is None:
        return model.says("我没有听懂。")
    return model.calls(("reminder_set", {"time_spec": asked[1], "content": f"取{asked[2]}"}))


class _Ordeal:
    def __init__(self, plan: Plan, server: WeChatServer | AgentWeChatServer, daemon: DaemonProcess) -> None:
        self._plan, self._server, self._daemon = plan, server, daemon
        self._deadline = time.monotonic() + plan.limit_s
        self._rng, self._wording = random.Random(plan.seed), random.Random(f"wording {plan.seed}")
        self._labels = (
            "包裹" + "".join(word) for word in itertools.product(string.ascii_uppercase, repeat=4)
        )
        self._exact = isinstance(server, AgentWeChatServer)
        """With its cursor and its keys, the daemon needs no redelivery and has no excuse for a repeat."""
        self._evidence = Evidence(exact=self._exact)
        self._messages: list[Callable[[], object]] = []
        """Each delivers one message, the same every time. Its id is its index plus one."""
        self._waiting: dict[int, float] = {}
        """When each unfinished message was last delivered, by id."""
        self._finished_below = 0
        self._stored = self._unsent_replies = 0
        self._cuts: list[int] = []
        """How many funcs the stand-in had received at each kill and dropped link."""
        self.counts = self._evidence.counts
        for group in range(_GROUPS):
            members = {f"m{group}_{seat}": f"成员{group}_{seat}" for seat in range(_GROUP_SIZE)}
            server.add_group(f"{group}@chatroom", f"群{group}", members)

    def run(self) -> None:
        plan = self._plan
        faults = [self._kill] * plan.kills + [self._drop] * plan.drops + [self._slow_ack] * plan.slow_acks
        self._rng.shuffle(faults)
        moments = sorted(self._rng.randint(1, plan.reminders) for _ in faults)
        with self._in_time("asking"):
            self._server.wait_for_subscriber(60)
            for moment, fault in zip(moments, faults, strict=True):
                self._talk_until(moment)
                time.sleep(self._rng.uniform(0, 0.05))
                fault()
            self._talk_until(plan.reminders)
        self._deadline = time.monotonic() + plan.longest_wait_s + _SETTLE_S
        with self._in_time("delivering"):
            while self._waiting or self._has_work():
                self._listen()

    @contextmanager
    def _in_time(self, stage: str) -> Iterator[None]:
        try:
            yield
        except TimeoutError as error:
            self._evidence.troubles.append(f"{stage} did not finish: {error}")

    def gather(self) -> Evidence:
        evidence = self._evidence
        evidence.sent = list(self._server.sent)
        evidence.stored = [content for (content,) in self._query("SELECT content FROM reminders")]
        if self._exact:
            self.counts["sends found again by their key"] = self._server.found_again
        for cut in self._cuts:
            funcs = self._server.funcs
            # A dead daemon's send may still be on the wire. The next daemon never begins with a send.
            on_the_wire = funcs[cut : cut + 1] == [_SEND]
            evidence.in_flight.add(funcs[:cut].count(_SEND) + on_the_wire - 1)
        for name, rows in {
            "requests resumed after a kill": "inbox WHERE attempts > 1",
            "requests answered through the model": "inbox WHERE route = 'llm'",
            "requests answered with an apology": "inbox WHERE route = 'unanswered'",
            "replies in doubt, not sent again": "outbox WHERE state = 'unknown' AND priority = 1",
        }.items():
            [(self.counts[name],)] = self._query(f"SELECT count(*) FROM {rows}")
        if (verdict := self._query("PRAGMA integrity_check")) != [("ok",)]:
            evidence.troubles.append(f"the database is damaged: {verdict}")
        if tracebacks := self._daemon.output.count("Traceback"):
            evidence.troubles.append(f"the daemon printed {tracebacks} tracebacks")
        return evidence

    def _kill(self) -> None:
        self._count("kills")
        self._daemon.kill()
        self._note_cut()
        self._daemon.start()
        if self.counts["kills"] % 10 == 0:
            print(f"{self.counts['kills']} kills, {self._stored} reminders", file=sys.stderr)
        # The next fault may come while it starts, if its moment has passed already.
        time.sleep(self._rng.uniform(0.1, 0.6))
        self._waiting = dict.fromkeys(self._waiting, 0.0)

    def _drop(self) -> None:
        self._count("dropped links")
        self._server.wait_for_subscriber(60)
        self._server.delay_next_ack(0.3)  # So that the link often goes with a send unacknowledged.
        time.sleep(self._rng.uniform(0, 0.2))
        self._server.stop()
        self._note_cut()
        time.sleep(self._rng.uniform(0, 0.3))
        self._server.start()
        self._waiting = dict.fromkeys(self._waiting, 0.0)

    def _note_cut(self) -> None:
        if not self._exact:
            self._cuts.append(len(self._server.funcs))

    def _slow_ack(self) -> None:
        self._count("slow acknowledgements")
        self._server.delay_next_ack(_ACK_TIMEOUT_S * self._rng.uniform(0.5, 2))

    def _talk_until(self, reminders: int) -> None:
        while self._stored < reminders:
            self._listen()
            self._ask()

    def _listen(self) -> None:
        """See how far the daemon is, and redeliver what was lost on the way in."""
        if time.monotonic() > self._deadline:
            raise TimeoutError("the time ran out")
        time.sleep(0.1)
        self._server.wait_for_subscriber(60)
        self._look()
        for number, delivered in self._waiting.items():
            if not self._exact and time.monotonic() - delivered > _REDELIVER_AFTER_S:
                self._deliver(number, "redeliveries")

    def _ask(self) -> None:
        room = min(_UNANSWERED - self._unsent_replies, self._plan.reminders - self._stored)
        for _ in range(room - len(self._waiting)):
            self._deliver(self._compose(), "messages")
            if self._wording.random() < 0.05:
                self._wording.choice(self._messages[-self._wording.choice([5, 5000]) :])()
                self._count("redeliveries")

    def _look(self) -> None:
        rows = self._query(
            f"SELECT id, message_id, finished_at FROM inbox WHERE id >= {self._finished_below} ORDER BY id"
        )
        for _, number, finished in rows:
            if finished:
                self._waiting.pop(int(number), None)
            elif int(number) in self._waiting:
                self._waiting[int(number)] = math.inf  # It has arrived, so it is the daemon's to finish.
        if rows:
            self._finished_below = next((row for row, _, finished in rows if not finished), rows[-1][0])
        [(self._stored, self._unsent_replies)] = self._query(
            "SELECT (SELECT count(*) FROM reminders), count(*) FROM outbox"
            " WHERE account = 'wechat' AND state = 'queued' AND priority = 1"
        )

    def _has_work(self) -> bool:
        return bool(
            self._query(
                "SELECT 1 FROM reminders WHERE next_at IS NOT NULL UNION ALL SELECT 1 FROM outbox"
                " WHERE state IN ('queued', 'sending') OR (state = 'unknown' AND priority = 0) LIMIT 1"
            )
        )

    def _compose(self) -> int:
        rng, server, label = self._wording, self._server, next(self._labels)
        group, wait_s = rng.randrange(_GROUPS), rng.randint(2, self._plan.longest_wait_s)
        member, room = f"m{group}_{rng.randrange(_GROUP_SIZE)}", f"{group}@chatroom"
        needs_model = rng.random() < self._plan.model_share
        # A time and an event, with no word of asking, is always left to the model.
        text = f"{wait_s}秒后要取{label}" if needs_model else f"{wait_s}秒后提醒我取{label}"
        private, number = rng.random() < 0.2, len(self._messages) + 1
        said = (text,) if private else (f"@{server.self_name}\u2005{text}", room, [server.self_id])
        self._messages.append(partial(self._say, member, *said, id=number, ts=time.time()))
        self._evidence.owners[label] = member if private else room, member
        return number

    def _say(self, *arguments: Any, **options: Any) -> None:
        with suppress(pynng.Timeout):  # It is redelivered, like any other that was lost on the way.
            self._server.say(*arguments, **options)

    def _deliver(self, number: int, kind: str) -> None:
        self._messages[number - 1]()
        self._waiting[number] = time.monotonic()
        self._count(kind)

    def _count(self, name: str) -> None:
        self.counts[name] = self.counts.get(name, 0) + 1

    def _query(self, sql: str) -> list[Any]:
        # Read-only and short-lived, so that recovery from a kill is left to the daemon.
        with closing(sqlite3.connect(f"{self._daemon.database_file.as_uri()}?mode=ro", uri=True)) as database:
            return database.execute(sql).fetchall()
