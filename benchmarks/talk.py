"""Plays colloquial dialogues through the real bot, with no model, and grades what happened.

    python -m benchmarks.talk [--misses] BATCH.jsonl ...

docs/benchmarks.md has the format. A dialogue is *right* if exactly its pushes come, each at its minute and with its
word, and the month's totals are right. It is *missed* if not, but the bot asked, declined or named the words that it had
not used. Otherwise it is *wrong*: the member was misled.
"""

import json
import socket
from argparse import ArgumentParser
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from pathlib import Path

from loguru import logger

from platforms.messages import Mention, Message
from runtime.conversation import Said, temporary_conversation
from runtime.settings import Settings
from services.ledger.book import Selection
from services.ledger.model import EntryType
from storage.identity import Chat
from storage.tables.base import Json

START = datetime(2026, 3, 2, 9)
OTHERS = {"li": "李四", "wang": "王五"}
TOTALS = {"spent": EntryType.EXPENSE, "earned": EntryType.INCOME}


def play(case: Json, settings: Settings) -> tuple[str, list[Said]]:
    """The grade, and all that the bot said."""
    start, said = START.replace(tzinfo=settings.timezone), list[Said]()
    with temporary_conversation(settings, start) as talk:
        in_group = case.get("group", False)
        chat = Chat(talk.account, "team" if in_group else "member", is_group=in_group)
        for minute, text in enumerate(case["say"]):
            said += talk.advance(at := start + timedelta(minutes=minute))
            mentions = tuple(Mention(id=key, name=name) for key, name in OTHERS.items() if f"@{name}" in text)
            message = Message(id=str(minute), chat=chat, sender_id="member", at=at, text=text, to_bot=True)
            named = {"sender_name": "张三", "mentions": mentions} if in_group else {}
            said += talk.hear(message.model_copy(update=named))
        reached = [entry["call"]["name"] for s in said if s.at == at for entry in s.calls]
        last_reply = "\n".join(s.message.text for s in said if s.is_reply and s.at == at)
        until = datetime.fromisoformat(case.get("until", "2026-03-02T23:59"))
        said += talk.advance(until.replace(tzinfo=settings.timezone))
        totals = talk.bot.services.ledger.books.totals(Selection(chat, first=START.date().replace(day=1)))
        functions = talk.bot.router.registry.functions
    pushes = {
        f"{s.at.astimezone(settings.timezone):%Y-%m-%dT%H:%M}": s.message.text for s in said if not s.is_reply
    }
    calls = [entry for s in said for entry in s.calls]
    wrote = any(entry.get("ok") and functions[entry["call"]["name"]].writes for entry in calls)
    flagged = any(entry.get("ok") and entry["call"].get("unread") for entry in calls)
    fires, sums = case.get("fires", ()), {"spent": 0} | case if "fires" in case else case
    are_totals_right = all(
        round(sums[key] * 100) == (totals[type].fen if type in totals else 0)
        for key, type in TOTALS.items()
        if key in sums
    )
    is_answered = all(word.lower() in last_reply.lower() for word in case.get("reply_has", ())) and not any(
        word in last_reply for word in case.get("reply_lacks", ())
    )
    if "reaches" in case and not any(name.startswith(case["reaches"]) for name in reached):
        return "wrong" if wrote and not flagged and len(case["say"]) == 1 else "missed", said
    if are_totals_right and not is_answered:
        return "wrong" if wrote and not case.get("writes", True) else "missed", said
    if (
        ("fires" not in case or pushes.keys() == {at for at, _ in fires})
        and all(word.lower() in pushes[at].lower() for at, word in fires)
        and not any(word in text for word in case.get("not_in_push", ()) for text in pushes.values())
        and are_totals_right
        and (case.get("writes", True) or not wrote)
    ):
        return "flagged" if flagged else "right", said
    declined = any(s.is_reply and not (s.calls and all(entry.get("ok") for entry in s.calls)) for s in said)
    return "missed" if not wrote or (case.get("writes", True) and (flagged or declined)) else "wrong", said


def score(path: Path, settings: Settings, *, show_misses: bool) -> None:
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        grade, said = play(case, settings)
        table[case["kind"]][grade] += 1
        if show_misses and grade != "right":
            print(grade, case["say"], [s.message.text for s in said if s.is_reply], sep="\n  ")
    for kind, grades in [*table.items(), (path.stem, sum(table.values(), Counter()))]:
        right = grades["right"] + grades["flagged"]
        print(
            f"{kind:12} right {right}/{grades.total()} (flagged needlessly {grades['flagged']}), wrong {grades['wrong']}"
        )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("batches", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="show each dialogue that is not plainly right")
    options = parser.parse_args()
    logger.remove()
    with socket.create_server(("127.0.0.1", 0)) as unused:
        nowhere = f"http://127.0.0.1:{unused.getsockname()[1]}"
    settings = Settings.model_validate({"weather": {"base_url": nowhere}, "news": {"feeds": [nowhere]}})
    for path in options.batches:
        score(path, settings, show_misses=options.misses)


if __name__ == "__main__":
    main()
