"""Plays colloquial messages about attendance and reports in a shop's group, with no model, and grades each.

    python -m benchmarks.team_talk [--misses] BATCH.jsonl ...

A message is *right* if it reaches a function of the wanted kind, and the reply shows its `day`, `clock` and `has`.
It is *wrong* if not and something was stored with no word of doubt. Otherwise it is *missed*.
"""

import json
import socket
from argparse import ArgumentParser
from collections import Counter
from datetime import date, datetime, time
from pathlib import Path

from loguru import logger

from chinese import say_date
from platforms.messages import Mention, Message
from runtime.conversation import Conversation, Said, temporary_conversation
from runtime.settings import Settings
from storage.identity import Chat
from storage.tables.base import Json

PEOPLE = {"admin": "王总", "member": "张三", "li": "李四", "wang": "王五"}
NOW = "2026-03-11 10:00"
SCENE = (
    ("2026-02-27 09:00", "member", "上班打卡"),
    ("2026-03-09 08:00", "admin", "设置上班时间 9:00-18:00"),
    ("2026-03-09 08:00", "admin", "设置班次 早班 8:00-16:00"),
    ("2026-03-09 08:00", "admin", "设置班次 晚班 14:00-22:00"),
    ("2026-03-09 08:00", "admin", "设置班次 夜班 22:00-6:00"),
    ("2026-03-09 08:00", "admin", "给@李四 排早班"),
    ("2026-03-09 08:00", "admin", "给@王五 排晚班"),
    ("2026-03-09 08:00", "member", "3月20日请假"),
    ("2026-03-09 08:00", "admin", "开启请假审批"),
    ("2026-03-10 08:55", "member", "上班打卡"),
    ("2026-03-11 08:30", "li", "3月13日请假"),
    ("2026-03-11 09:00", "member", "记录：盘点了库房"),
    ("2026-03-11 09:01", "member", "记录：联系了供应商"),
)
KINDS = {
    "punch_in": ("clock_record",),
    "punch_out": ("clock_record",),
    "make_up": ("clock_makeup",),
    "own_record": ("clock_query", "clock_streak", "clock_overtime_list"),
    "leave": ("clock_excuse",),
    "cancel_leave": ("clock_excuse_cancel",),
    "overtime": ("clock_overtime",),
    "own_shifts": ("clock_plan",),
    "log_work": ("fragment_record",),
    "list_work": ("fragment_query", "report_build"),
    "make_report": ("report_build", "report_submit"),
    "who_missing": ("clock_missing",),
    "team_table": ("clock_table", "clock_query"),
    "assign_shift": ("clock_plan_set",),
    "swap": ("clock_plan_swap",),
    "who_works": ("clock_plan",),
    "approve": ("clock_approve",),
    "reject": ("clock_reject",),
    "pending": ("clock_requests",),
    "set_rules": ("clock_setup", "clock_approval_switch", "clock_shift_set"),
    "export": ("clock_export",),
    "team_reports": ("report_team", "report_missing", "report_build"),
}
_SHOWN = {"punch_in": "上班打卡", "punch_out": "下班打卡"}


def say(talk: Conversation, chat: Chat, when: str, who: str, text: str) -> list[Said]:
    at = datetime.fromisoformat(when).replace(tzinfo=talk.bot.settings.timezone)
    list(talk.advance(at))
    mentions = tuple(Mention(id=key, name=name) for key, name in PEOPLE.items() if f"@{name}" in text)
    message = Message(
        id=when + text, chat=chat, sender_id=who, at=at, text=text, to_bot=True, mentions=mentions
    )
    return list(talk.hear(message.model_copy(update={"sender_name": PEOPLE[who]})))


def play(case: Json, settings: Settings) -> tuple[str, str]:
    """The grade, and the reply."""
    with temporary_conversation(settings, datetime(2026, 2, 27, tzinfo=settings.timezone)) as talk:
        chat = Chat(talk.account, "shop", is_group=True)
        for line in SCENE:
            if not any(entry.get("ok") for said in say(talk, chat, *line) for entry in said.calls):
                raise RuntimeError(f"the scene failed at {line}")
        said = say(talk, chat, NOW, case["by"], case["say"])
        functions = talk.bot.router.registry.functions
    reply = "\n".join(each.message.text for each in said)
    done = [entry["call"] for each in said for entry in each.calls if entry.get("ok")]
    stored = [call for call in done if functions[call["name"]].writes]
    if case["want"] == "nothing":
        return "wrong" if stored else "right", reply
    wanted = KINDS[case["want"]]
    fits = any(call["name"] in wanted for call in done) and all(call["name"] in wanted for call in stored)
    if fits and all(any(form in reply for form in forms) for forms in _details(case)):
        return "right", reply
    return "wrong" if any(not call.get("unread") for call in stored) else "missed", reply


def _details(case: Json) -> list[tuple[str, ...]]:
    """What the reply must show, each in the forms that it may take. A reply need not name today."""
    details: list[tuple[str, ...]] = [
        (word,) for word in (*case.get("has", ()), _SHOWN.get(case["want"], ""))
    ]
    today = datetime.fromisoformat(NOW).date()
    if "day" in case and (day := date.fromisoformat(case["day"])) != today:
        details.append((f"{day.month}月{day.day}日", say_date(day, today)))
    if "clock" in case:
        clock = time.fromisoformat(case["clock"])
        details.append((f"{clock.hour}:{clock.minute:02}",))
    return details


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("batches", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    logger.remove()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
        outside = {"weather": {"base_url": nowhere}, "news": {"feeds": [nowhere]}}
        settings = Settings.model_validate({"admins": ["admin"], **outside})
        for batch in options.batches:
            grades = Counter[str]()
            for case in map(json.loads, batch.read_text(encoding="utf-8").splitlines()):
                grade, reply = play(case, settings)
                grades[grade] += 1
                if options.misses and grade != "right":
                    print(f"{grade}: {json.dumps(case, ensure_ascii=False)}\n  {reply[:150]!r}")
            print(batch.name, *(f"{grade} {grades[grade]}" for grade in ("right", "missed", "wrong")))


if __name__ == "__main__":
    main()
