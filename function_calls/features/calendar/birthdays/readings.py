"""From what members say of birthdays and anniversaries to calls."""

import re
from typing import Any, TypeGuard

from chinese import NUMBER, Day, DayRange, parse_number
from chinese.anniversaries import LUNAR, SOLAR
from chinese.patterns import lazy_pattern
from function_calls.features.calendar.birthdays.names import BIRTHDAY, BIRTHDAY_WORDS, Name
from function_calls.features.calendar.birthdays.occasions import TOPIC, Kept, Occasion, matching
from function_calls.features.calendar.birthdays.spoken import (
    DATE,
    LENGTH,
    MORE,
    changes_in,
    date_in,
    names_in,
    notices_in,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LONGEST_QUERY
from services.records import Record
from services.reminders import Reminder

rules = Rules()

_OCCASION = lazy_pattern(f"{BIRTHDAY_WORDS}|纪念|周年|[忌祭]日|店庆")
_AN_ERRAND = lazy_pattern("(?:生日|纪念日)的?(?:蛋糕|礼物|红包|聚|派对|[会宴饭酒花])|密码")
_ASKS_TO_KEEP = lazy_pattern("记|存|添加|新增|录入")
_MY = lazy_pattern("(?<![帮给替诉醒])[我俺]")
_REMINDING = lazy_pattern("提醒|[叫喊]我|闹[钟铃]")
_TO_BE_REMINDED = lazy_pattern("提个?醒|[叫喊催][我俺]|闹[钟铃]|提前.*(?:告诉[我俺]|跟[我俺]说)")
_CHANGING = lazy_pattern("改|换|错|不对|应该|更正|其实")
_THE_LAST = lazy_pattern("(?:刚才?|刚刚)?的?(?:[这那][个条]?|它|日[期子]|通知)?")
_ONLY_NOTICES = f"(?=.*提前)(?:{LENGTH}|提前|当天|[再也都各就和跟,、 ]|提醒|通知|告诉|我|说|一[下声次]|行)+"


@rules.hears("calendar.keep", "note.keep")
def keeping(u: Utterance, heard: Heard) -> Reading | None:
    """A request to be reminded stays a reminder, since it may carry an errand or ring only once."""
    if len(u.text) > 3 * LONGEST_QUERY or _AN_ERRAND.search(u.folded):
        return None
    names, dates = names_in(u), [found[0] for found in DATE.finditer(u.folded)]
    if heard.intent != "calendar.keep" and not (names and dates and _OCCASION.search(u.folded)):
        return None
    if _TO_BE_REMINDED.search(u.folded) and notices_in(u).get("leads") != []:
        return Reading([], also="reminder.set") if heard.intent == "calendar.keep" else None
    if len(names) == 1 and _CHANGING.search(u.folded) and (change := changing(u, heard)):
        return change
    if len(names) > 1:
        pairs = list(zip(names, dates, strict=True))
    elif len(dates) > 1 and not re.search(LUNAR, u.folded):
        return None
    else:
        pairs = [(names[0] if names else Name("", BIRTHDAY), date_in(u))]
    is_asked = bool(_ASKS_TO_KEEP.search(u.folded))
    if not (pairs[0][1] or is_asked):
        return None
    is_shared = u.message.chat.is_group and all(name.who for name, _ in pairs) and not _MY.search(u.folded)
    terms = notices_in(u) | ({"shared": True} if is_shared else {})
    return Reading(
        [call("calendar_birthday_add", name=name.words, date=day, **terms) for name, day in pairs],
        gist=lambda: "记下" + "、".join(f"{name.words}（{day or '日期待定'}）" for name, day in pairs),
        is_guess=not (dates or is_asked),  # 明天是我妈生日 is mostly news.
        lacks_a_slot=not pairs[0][1],
        is_exhaustive=len(pairs) > 1,
        stands_alone=False,  # Beside another clause, it may be the date of a reminder.
    )


@rules.hears("calendar.whose")
def asking(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > LONGEST_QUERY:
        return None
    when = next((time.text for time in u.times if _is_certain(time.value)), "")
    name = next((name for name in names_in(u) if name.words != "纪念日"), None)
    if name and not re.search("谁|哪些|哪几", u.folded):
        asked = call("calendar_birthday_list", name=name.words, date=when if when in ("明年", "后年") else "")
        return Reading([asked], is_grounded=_is_kept(u, name))
    birthdays, others = re.search("生日|寿", u.folded), re.search("纪念|周年", u.folded)
    only = None if bool(birthdays) == bool(others) else "birthdays" if birthdays else "anniversaries"
    return Reading([call("calendar_birthday_list", date=when, only=only)]) if birthdays or others else None


@rules.hears("note.ask", "note.when", "followup.list")
def asking_otherwise(u: Utterance, heard: Heard) -> Reading | None:
    is_ours = _OCCASION.search(u.folded) and not (_REMINDING.search(u.folded) or _AN_ERRAND.search(u.folded))
    found = asking(u, heard) if is_ours else None
    return found if found and found.is_grounded else None


@rules.hears("followup.change", "followup.also", "note.change")
def changing(u: Utterance, heard: Heard) -> Reading | None:
    if not ((which := _which(u) or _unknown(u, heard)) and (changes := changes_in(u))):
        return None
    more = bool(MORE.search(u.folded)) and not _CHANGING.search(u.folded)
    change = call("calendar_birthday_change", **which, **changes, more_leads=more)
    name = which.get("name", "这个日子")
    return Reading([change], gist=lambda: f"修改{name}", is_grounded=True, is_tracked="name" in which)


@rules.hears("reminder.set")
def leading(u: Utterance, heard: Heard) -> Reading | None:
    """我妈生日提前半个月告诉我 has no date, so it is about the birthday that is kept. All else stays a reminder."""
    match = u.match(f".{{1,12}}(?:生日|纪念日)[, ]?{_ONLY_NOTICES}")
    return changing(u, heard) if match and not DATE.search(u.folded) else None


@rules.hears("followup.cancel", "note.delete")
def deleting(u: Utterance, heard: Heard) -> Reading | None:
    if (which := _which(u) or _unknown(u, heard)) is None:
        return None
    name = which.get("name", "这个日子")
    if re.search("通知|提醒", u.folded):
        silencing = call("calendar_birthday_change", **which, leads=[])
        return Reading([silencing], gist=lambda: f"不再通知{name}", is_grounded=True)
    return Reading([call("calendar_birthday_delete", **which)], gist=lambda: f"删除{name}", is_grounded=True)


@rules.add
def by_name(u: Utterance) -> FunctionCall | None:
    if match := u.match(f"(?:删除|删掉|取消)(?:生日|纪念日) ?({NUMBER})"):
        return call("calendar_birthday_delete", number=parse_number(match[1]))
    if (match := u.match(r"把?(?:生日|纪念日) ?(\d{1,4}) ?改.{2,40}")) and (changes := changes_in(u)):
        return call("calendar_birthday_change", number=int(match[1]), **changes)
    return call("calendar_birthday_list") if u.match("(?:生日|纪念日)(?:列表|清单)") else None


@rules.overheard(after_the_bot_spoke)
def answer(u: Utterance) -> Reading | None:
    """The date that the bot asked for, or notices for what it has just kept."""
    if u.question and u.question.expects == TOPIC:
        is_a_date = u.match(f"是? ?(?:{LUNAR}|{SOLAR})?{DATE.pattern}")
        return Reading([u.question.answered(date_in(u))], is_grounded=True) if is_a_date else None
    if (topic := u.latest_topic(TOPIC)) and len(u.text) <= LONGEST_QUERY and u.match(_ONLY_NOTICES):
        change = call("calendar_birthday_change", number=topic.data["number"], **notices_in(u))
        return Reading([change.given(more_leads=bool(MORE.search(u.folded)))], is_grounded=True)
    return None


def _which(u: Utterance) -> dict[str, Any] | None:
    """Only what is kept here is claimed, so that a reminder about a birthday stays the reminders' own."""
    if len(u.text) > LONGEST_QUERY or _AN_ERRAND.search(u.folded):
        return None
    if not _OCCASION.search(u.folded):
        if (topic := u.latest_topic(TOPIC)) is None or re.search(r"提醒 ?\d|所有|全部", u.folded):
            return None
        is_bare = all(map(_THE_LAST.fullmatch, Heard(u, "followup.change").words("r")))
        return {"number": topic.data["number"]} if is_bare else None
    for name in names_in(u):
        if _is_kept(u, name) and not (_REMINDING.search(u.folded) and _has_a_reminder(u, name)):
            return {"name": name.words}
    return None


def _unknown(u: Utterance, heard: Heard) -> dict[str, Any] | None:
    """A day that nothing here mentions. Left unclaimed, its words would change whatever was last talked of."""
    if heard.intent not in ("followup.change", "followup.cancel") or len(u.text) > LONGEST_QUERY:
        return None
    others = (item.words for item in u.items() if not _is_an_occasion(item.thing))
    if (
        _AN_ERRAND.search(u.folded)
        or re.search("提醒|闹[钟铃]|[笔账]", u.folded)
        or any(map(_OCCASION.search, others))
    ):
        return None
    return next(({"name": name.words} for name in names_in(u)), None)


def _is_an_occasion(thing: object) -> TypeGuard[Kept]:
    return isinstance(thing, Record) and isinstance(thing.item, Occasion)


def _is_kept(u: Utterance, name: Name) -> bool:
    records = [item.thing for item in u.items() if _is_an_occasion(item.thing)]
    return bool(matching(records, name, u.message.sender, u.message.sender_name))


def _has_a_reminder(u: Utterance, name: Name) -> bool:
    reminders = (item.words for item in u.items() if isinstance(item.thing, Reminder))
    return any(name.who[:1] in words and _OCCASION.search(words) for words in reminders)


def _is_certain(value: object) -> bool:
    return isinstance(value, Day) or (isinstance(value, DayRange) and not value.vague)
