"""Which reminders a follow-up is about."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from chinese import NUMBER, Unclear, fold, parse_number
from chinese.patterns import lazy_pattern
from function_calls.features.reminders.readings.pieces import PERSON, REFERENCE, Piece, words_of
from function_calls.people import EVERYONE_WORDS
from function_calls.understanding.readings import Heard
from function_calls.understanding.references import Item, mentioned, resolve
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import is_for_a_person, is_member
from services.reminders import ANSWER_TOPIC, REMINDER_TOPIC, Reminder

Arguments = dict[str, Any]

NOUN = "提醒|闹[钟铃]|倒?计时|定时|推送|日程|备忘|日历"
_ABOUT_RINGING = f"{NOUN}|[叫喊催]醒?我|(?:别|甭|不[用要必])再?[叫喊催响](?:了|啦|$)"
_ALL = "所有|全部|全都|一切|统统|通通|清空|[这那]些|[都全]_?给?我?(?:取消|删|清|关|停|不要|去掉|恢复|暂停)"
_NUMBERED = rf"(?:提醒|编号[为是]?|#)? ?(?P<nth>第)?(?P<number>{NUMBER}) ?(?P<unit>[号个条项件])?"
_LATEST = "刚[才刚]?(?:[设定说加]的)?|上一?[个条]|最后(?:一[个条])?|最新|上述"
_IN_ORDER = "(?:前面|前边|上面|前一|头一|先说的|先设的|(?P<later>后面|后边|下面|后一|后说的))的?那?[个条]"
_STAYS = lazy_pattern(
    "[^,。 ]{0,6}?(?:保留|留着|照旧|照常|不[变动]|[别甭][删动改]|不[用要](?:改|动|删|取消)|还[要得]|继续(?=.))"
)
_LONGEST_NAME = 8
_CLOSE_ENOUGH = 0.5


@dataclass(frozen=True)
class Pick:
    arguments: Arguments
    """Those of `Which`."""
    reminders: list[Reminder] = field(default_factory=list)
    """The ones that it means, where that is known before the handler looks."""
    is_guess: bool = False
    is_loose: bool = False
    """It is the one just talked of, though the words name something else."""
    is_unknown: bool = False
    """Nothing but the verb says that the words are a reminder's."""

    @property
    def name(self) -> str:
        if len(self.reminders) == 1:
            return f"{self.arguments.get('when', '')}「{self.reminders[0].content[:20] or '闹钟'}」的提醒"
        said = self.arguments
        words = said.get("when", "") + said.get("keyword", "") + "所有" * said.get("all", False)
        return f"提醒 {said['number']} " if "number" in said else f"{words or '刚才'}的提醒"


def picks(heard: Heard, pieces: list[Piece]) -> list[Pick]:
    """Empty if the message is about none of the member's reminders."""
    u, frame = heard.utterance, heard.frame
    if is_for_a_person(u) or not (u.message.to_bot or is_in_talk(u)):
        return []
    if re.search(
        "除了|以外|之外", frame + "".join(words_of(pieces, REFERENCE))
    ):  # It names those that are not meant.
        return []
    is_named = bool(re.search(_ABOUT_RINGING, u.folded))
    references = [p for p in pieces if p.tag == REFERENCE and not _STAYS.match(u.folded, p.end)]
    if (
        (order := re.search(_IN_ORDER, u.folded))
        and len(pair := _last_two(u)) == 2
        and not _names_one(u, references)
    ):
        return [_pick_of([pair[bool(order["later"])]], {})]
    if (
        re.search("[两俩]个?都|这[两俩]", u.folded)
        and len(pair := [item for item in _reminder_items(u) if item.is_current]) == 2
    ):
        return [_pick_of([item], {}) for item in pair]
    said = [words for piece in references for words in re.split("[和、]", fold(piece.words))]
    said = said or re.findall(f"第{NUMBER}[个条项件]", frame)
    numbers = [match for words in said if (match := re.fullmatch(_NUMBERED, words.removesuffix("都")))]
    if numbers and len(numbers) == len([words for words in said if words != "都"]):
        return [_by_number(u, match) for match in numbers] if is_named or is_in_talk(u) else []
    times = [time for piece in references for time in piece.times if time.value != Unclear("vague")]
    when = {"when": _one_time(u, [time.text for time in times])} if times else {}
    is_all = re.search(_ALL, u.folded) and not re.search("[这那][个条]|(?:以后|往后|今后).?都", u.folded)
    keywords = [(piece, words) for piece in references if (words := _keyword(piece))]
    if is_named and not keywords and (members := _members_mentioned(heard)):
        return [Pick(when | _for_member(u, member, is_all=bool(is_all))) for member in members]
    if is_all and not keywords:
        return [Pick(when | {"all": True})] if is_named or (u.message.to_bot and is_in_talk(u)) else []
    found = [_by_words(heard, piece, words, is_named=is_named) for piece, words in keywords]
    if u.message.chat.is_group and heard.intent == "followup.cancel" and (people := words_of(pieces, PERSON)):
        # The handler knows whom each reminder is for, and leaves the others in it.
        errand = "".join(words for _, words in keywords[:1])
        return [
            Pick(
                when | {"keyword": people[0].removeprefix("@") + errand},
                _pick_of(resolve(errand, _reminder_items(u))[0], {}).reminders,
            )
        ]
    if keywords:
        matched = {
            str(pick.arguments): pick for pick in found if pick and pick.reminders and not pick.is_guess
        }
        chosen = list(matched.values()) or list(filter(None, found))[:1]
        return [replace(pick, arguments=pick.arguments | when) for pick in chosen]
    if items := mentioned(re.sub(f"[^,。 ]*{_STAYS.pattern}", "", frame[:200]), _reminder_items(u)):
        return [_pick_of(items, when)]
    recent = quoted(u) or just_discussed(
        u, however_long_ago=bool(re.search(f"{_LATEST}|[那这][个条]", frame))
    )
    if when:
        is_evident = is_named or (u.message.to_bot and _reminder_items(u))
        return [Pick(when, _known(u, recent) if len(_reminder_items(u)) == 1 else [])] if is_evident else []
    if recent:
        return [Pick(recent, _known(u, recent))]
    if is_named or (u.message.to_bot and is_in_talk(u)):
        return [Pick({"latest": True} if re.search(_LATEST, frame) else {})]
    return []


def _for_member(u: Utterance, member: str, *, is_all: bool) -> Arguments:
    talked_of = [r.id for r in _known(u, just_discussed(u)) if member in r.targets.values()]
    return {"keyword": member} | ({"all": True} if is_all else {"ids": talked_of})


def _members_mentioned(heard: Heard) -> list[str]:
    """@李四 的提醒 is never whichever one the sender happens to have."""
    u = heard.utterance
    several = f"{MENTION}(?: ?[和跟、]? ?{MENTION}){{0,5}}"
    frame = f"{several} ?(?:的|所有|全部)" + f"|提醒 ?{several}" * (heard.intent == "followup.cancel")
    if not (found := re.search(frame, u.folded)):
        return []
    return [m.name for m, span in u.mentions if span and span[0] in range(*found.span())]


def _last_two(u: Utterance) -> list[Item]:
    return sorted(
        (item for item in _reminder_items(u) if item.is_current),
        key=lambda item: _pick_of([item], {}).reminders[0].id,
    )[-2:]


def _names_one(u: Utterance, references: list[Piece]) -> bool:
    return any(resolve(piece.words, _reminder_items(u))[1] >= _CLOSE_ENOUGH for piece in references)


def _by_words(heard: Heard, piece: Piece, words: str, *, is_named: bool) -> Pick | None:
    u = heard.utterance
    items, closeness = resolve(words, u.items() if u.message.to_bot or is_named else ())
    own = [item for item in items if isinstance(item.thing, Reminder)]
    if items and not own and not is_named:
        return None
    recent = _known(u, just_discussed(u))
    if own and (closeness >= _CLOSE_ENOUGH or recent == [item.thing for item in own]):
        return _pick_of(own, _with_its_person(u, piece, words, own))
    if own:
        return Pick(_pick_of(own, {}).arguments, _pick_of(own, {}).reminders, is_guess=True)
    is_its_name = re.search(f"(?:{NOUN})我?$", piece.gap) or re.match(
        f"的?(?:那[个条])?(?:{NOUN})", u.folded[piece.end :]
    )
    if recent and u.message.to_bot and not is_its_name:  # The words may be another name for it, or a reason.
        return Pick(just_discussed(u), recent, is_guess=len(_reminder_items(u)) > 1, is_loose=not is_named)
    # Said to the bot, a short name with a clear verb is told that there is no such reminder.
    is_evident = u.message.to_bot and heard.intent != "followup.done" and len(words) <= _LONGEST_NAME
    return Pick({"keyword": words}, is_unknown=not is_named) if is_named or is_evident else None


def _with_its_person(u: Utterance, piece: Piece, words: str, items: list[Item]) -> Arguments:
    """In a group, one member's 吃药 is not another's, and the handler knows whom each is for."""
    person = words.removesuffix(items[0].words) or "我" * bool(re.search("[醒叫喊催]我$", piece.gap))
    if not u.message.chat.is_group or person == words:
        return {}
    if piece.gap.endswith("我") and is_member(u, f"我{person}"):
        person = f"我{person}"
    is_a_person = person in ("我", *EVERYONE_WORDS) or (person and is_member(u, person))
    return {"keyword": person + items[0].words} if is_a_person else {}


def _pick_of(items: list[Item], arguments: Arguments) -> Pick:
    reminders = [item.thing for item in items if isinstance(item.thing, Reminder)]
    return Pick({"ids": [reminder.id for reminder in reminders]} | arguments, reminders)


def _keyword(piece: Piece) -> str:
    """A time at its front says when, and one further in belongs to the name."""
    words = piece.words
    for time in piece.times:
        words = words.removeprefix(time.text).removeprefix("的")
    return re.sub(
        f"{_ALL}|{_LATEST}|{NOUN}|[那这]一?[个条]|^的|的$|本群|群里|^[全都]$|^[两俩三]个?$", "", words
    ).strip()


def _one_time(u: Utterance, texts: list[str]) -> str:
    return "".join(texts) if u.parse("".join(texts)) else texts[0]


def _by_number(u: Utterance, match: re.Match[str]) -> Pick:
    number = parse_number(match["number"])
    if match["unit"] in ("个", "条") and not match["nth"]:
        return Pick({})  # It says how many, and not which.
    # An ordinal is a line of the last list or the reminder of that number. If they differ, the member is asked.
    listed = topic.data.get("listed", []) if match["nth"] and (topic := u.topic(REMINDER_TOPIC)) else []
    if ids := [key for line, (key, shown) in enumerate(listed, 1) if number in (line, shown)]:
        return Pick({"ids": ids}, _known(u, {"ids": ids}))
    is_a_date_too = match["unit"] == "号" and "号的" in u.folded
    return Pick({"number": number} | ({"or_monthday": True} if is_a_date_too else {}))


def _reminder_items(u: Utterance) -> list[Item]:
    return [item for item in u.items() if isinstance(item.thing, Reminder)]


def _known(u: Utterance, arguments: Arguments) -> list[Reminder]:
    return (
        [r for r in _pick_of(_reminder_items(u), {}).reminders if r.id in arguments["ids"]]
        if "ids" in arguments
        else []
    )


def last_moment(u: Utterance) -> str:
    """When the one-off that was just talked of is due, for 当天 to count from."""
    due = [r.schedule.at for r in _known(u, just_discussed(u)) if r.schedule.at]
    return f"{due[0].astimezone(u.now.tzinfo):%Y-%m-%d %H:%M}" if due else ""


def last_sender(u: Utterance) -> str:
    """The name of the one other member who set what is being talked of."""
    if quote := quoted(u).get("quoted"):
        talked_of = [
            r for r in _pick_of(_reminder_items(u), {}).reminders if f"{r.creator_name}提醒：" in quote
        ]
    else:
        talked_of = _known(u, just_discussed(u))
    names = {r.creator_name for r in talked_of if r.creator != u.message.sender}
    return names.pop() if len(names) == 1 else ""


def just_discussed(u: Utterance, *, however_long_ago: bool = False) -> Arguments:
    """The reminders last confirmed or pushed. Words that do not point back only reach a fresh topic."""
    topic = u.topic(REMINDER_TOPIC) if however_long_ago or _came_up_last(u) else None
    if topic is None or not topic.data["ids"]:
        return {}
    return {"ids": topic.data["ids"]} if however_long_ago or u.message.at <= topic.open_until else {}


def quoted(u: Utterance) -> Arguments:
    quote = u.message.quote
    is_ours = quote and quote.from_bot and re.search(r"⏰|提醒 \d+」", quote.text)
    return {"quoted": quote.text} if quote and is_ours else {}


def follows_a_push(u: Utterance) -> bool:
    if quote := quoted(u):
        return "⏰" in quote["quoted"]
    topic = u.topic(REMINDER_TOPIC)
    return bool(topic and topic.data.get("pushed"))


def is_in_talk(u: Utterance) -> bool:
    return _came_up_last(u) or bool(quoted(u))


def _came_up_last(u: Utterance) -> bool:
    return bool(u.latest_topic(REMINDER_TOPIC) or u.latest_topic(ANSWER_TOPIC))
