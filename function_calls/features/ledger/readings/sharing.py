"""Split bills, from the words that the reader tagged.

In the `split` sentences, `m` is the total, `u` a price for each head, `c` what it was for and `o` who paid. `p` shares
it and `x` does not. `s` is the shares and `a` the sum of the people before it. `h` counts the people and `g` the
households. `r` points at an entry that is booked, and `j` is a project.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from chinese import MEASURE, NUMBER, Day, Instant, find_amounts, fold
from function_calls.features.ledger.readings.correcting import entry_number
from function_calls.features.ledger.readings.sharers import (
    AA,
    ALL,
    Named,
    count_of,
    person_pattern,
    with_members_masked,
)
from function_calls.features.ledger.readings.words import AMOUNT, LONGEST, call_with, first, frame
from function_calls.people import EVERYONE_WORDS, PRONOUNS
from function_calls.spec import FunctionCall
from function_calls.understanding.reader import UNTAGGED, Part
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import is_member, wants_reminding
from services.ledger.model import EntryType, yuan
from services.ledger.parsing import read_bills

rules = Rules()

Arguments = dict[str, Any]

_INTENT = "split.add"
_ENTRY = rf"(?:刚[才刚]?记?的?)?(?:(?P<number>第{NUMBER}(?=笔)|#\d{{1,9}})笔?|(?:上|最后|(?P<name>\w{{1,8}}?)??的?[这那])一?笔)账?"
_MARK = rf"{AA}(?!电池|级)|[人家户]分|(?:剩下|其余)的?[算归]"
_THE_OTHERS = "其[他余它]|剩[下余]|别人|[余另]下"
_DECLINED = rf"(?:不|别|不用|不要|没有?){AA}"
_HALVES = "(?:一人|一家|每人|每家|各)[出付摊]?一?半|对半|五五"
_UNSUPPORTED = r"一半|[一二两三四五六七八九]成|\d+%|[三四][七六][开分]|[多少][出付摊]|报销"
"""Terms that no argument carries."""
_OWN_SHARE = "[我自己]的?[那这]一?份"
_LEAVING_OUT = "除[了开去外]|不[算含带包参]|不用[出掏给摊]|[去刨扣]掉|跳过|没[去来吃喝参玩点]"
_PAID = " ?[先刚已经]*(?:[垫付]|[买结订点刷][的了单账卡])"
_PER_HEAD = rf"(?:每[人位家户]|人均(?![摊分])|一[人位张家户])各?{AMOUNT}(?<!一)|[\d十百块元] ?(?:/|一|每)[人位张](?!一)"


@rules.add
def unshared(u: Utterance) -> FunctionCall | None:
    match = u.match(rf"{_ENTRY}[, ]?不(?:用|要|参与|算)?{AA}了?")
    return match and call_with("ledger_split", **_entry(u, match), heads=1)


@rules.add
def ordered(u: Utterance) -> Reading | None:
    """After 记账 a line is always a bill, and this says whether it is a shared one."""
    if u.asks or not u.match("(?s)(?:.{0,4}记[一下个笔]*[账帐笔]).+"):
        return None
    return split(u, Heard(u, next(iter(u.intents)))) if len(u.text) <= LONGEST else None


@rules.hears(_INTENT, "ledger.add", "books.correct")
def split(u: Utterance, heard: Heard) -> Reading | None:
    """A shared bill reads much like a plain one, so a word such as AA settles which it is."""
    if len(u.text) > 2 * LONGEST or wants_reminding(u) or re.search(_DECLINED, u.folded):
        return None
    is_heard, is_marked = heard.intent == _INTENT, bool(re.search(_MARK, u.folded))
    is_itemised = u.message.chat.is_group and len(find_amounts(u.folded)) > 2
    if not (is_heard or is_marked or is_itemised):
        return None
    heard = Heard(with_members_masked(u), _INTENT)
    (bills, is_worked_out), sharing = _bills(heard), _sharing(heard)
    has_a_total = any(bill.get("amount") for bill in bills)
    has_a_bill = bool(has_a_total or sharing["each"] or sharing["sums"] or heard.tagged("r"))
    if is_heard:
        is_shared = has_a_bill or is_marked
    elif not is_marked:
        is_shared = _adds_up(u, bills[0].get("amount"), sharing["sums"])
    elif u.message.chat.is_group:
        is_shared = (has_a_total or bool(heard.tagged("r"))) and not re.search(_OWN_SHARE, u.folded)
    else:
        is_shared = has_a_total and any(sharing[key] for key in ("heads", "households"))
    if not is_shared:
        return None
    unread = tuple(_unread(heard, figures=not is_worked_out))
    given = {key: value for key, value in sharing.items() if value} | _without_payer(heard, sharing)
    calls = [call_with("ledger_split", **bill, **given, text=u.text) for bill in bills]
    return Reading(
        [each.model_copy(update={"unread": unread}) for each in calls],
        lambda: _gist(bills, sharing),
        heard.parts,
        is_grounded=has_a_bill and (is_marked or len(sharing["weights"] | sharing["sums"]) > 1),
        is_one_piece=True,
        is_guess=bool(unread) or not has_a_bill or _is_doubtful(heard),
    )


def _adds_up(u: Utterance, total: str | None, sums: dict[str, str]) -> bool:
    """Whether members, the speaker among them, are given sums that make up the total."""
    are_members = "我" in sums and all(name == "我" or is_member(u, name) for name in sums)
    return bool(
        total and are_members and len(sums) > 1 and sum(map(Decimal, sums.values())) == Decimal(total)
    )


def _bills(heard: Heard) -> tuple[list[Arguments], bool]:
    """What is shared, and whether its sums were worked out from all the figures that have no other part."""
    u = heard.utterance
    if heard.tagged("r"):
        return [_booked(heard)], False
    common = {
        "date": _day(heard),
        "payer": next((name for name in _names(heard, "o") if name != "我"), None),
        "project": first(heard, "j"),
    }
    totals = _sums(heard, "m")
    thing = "、".join(dict.fromkeys(words.strip("的") for words in heard.words("c")))
    if totals and (len(totals) > 1 or re.search(rf"\d|折|{NUMBER}[块元]", _idle(heard))):
        kept = [part for part in heard.parts if part.tag in ("c", "m", UNTAGGED)]
        words = "".join(u.text[p.start : p.end] if p in kept else " " for p in heard.parts)
        words = re.sub(rf"(?i){AA}|{ALL}|[和跟与] ", " ", words).strip(" ,，")
        found = read_bills(words, u.now, u.workdays).bills
        if all(bill.fen and bill.type is EntryType.EXPENSE for bill in found):
            things = (
                heard.words("c") if len(heard.words("c")) == len(found) else [bill.summary for bill in found]
            )
            bills = [{"amount": str(yuan(b.fen)), "summary": c} for b, c in zip(found, things, strict=True)]
            if len(bills) == 1 or not (heard.tagged("a") or heard.tagged("u")):
                return [common | bill for bill in bills], True
    return [common | {"amount": totals[-1] if totals else None, "summary": thing}], False


def _booked(heard: Heard) -> Arguments:
    u, words = heard.utterance, fold("".join(heard.words("r")))
    pointer = re.fullmatch(_ENTRY, words)
    found = _entry(u, pointer) if pointer else {}
    thing = first(heard, "c") or found.get("keyword")
    if not (thing or pointer):
        thing = re.sub("刚[才刚]?|[昨今前]天|记的|的|[那这]一?[笔个顿单条]|上一?[笔条单]|账", "", words)
    return found | {
        "keyword": thing,
        "old_amount": next(iter(_sums(heard, "m")), None),
        "period": _day(heard),
        "project": first(heard, "j"),
        "booked": True if heard.tagged("a") or heard.tagged("u") else None,
    }


def _entry(u: Utterance, pointer: re.Match[str]) -> Arguments:
    return {"number": pointer["number"] and entry_number(u, pointer["number"]), "keyword": pointer["name"]}


def _day(heard: Heard) -> str | None:
    """晚上吃饭 names no day, and 12.5 among the sums is none."""
    u, sums = heard.utterance, [part for part in heard.parts if part.tag in "muashg"]
    for time in u.times:
        is_a_day = isinstance(time.value, Day) or (isinstance(time.value, Instant) and time.value.day_said)
        if is_a_day and not any(part.start < time.span[1] and time.span[0] < part.end for part in sums):
            return time.text
    return None


def _sharing(heard: Heard) -> Arguments:
    u, named, words = heard.utterance, _people(heard), frame(heard)
    heads, households = _counts(heard)
    if re.search(_HALVES, u.folded) and not (heads or named.sums):
        heads = 2
    # 李四算两份 singles one person out of the whole group, where 和李四 lists who shares.
    is_singled_out = len(set(named.who)) == 1 and named.weights and not re.search("[和跟与]", words)
    is_plain = set(named.who) - {"我", *named.weights, *named.sums}
    if is_singled_out or (not is_plain and re.search(f"{ALL}|(?:{_THE_OTHERS}).*[摊分a]", words)):
        named.who.append("大家")
    each = next(iter(_sums(heard, "u")), None)
    return named.arguments() | {"heads": heads, "households": households, "each": each}


def _counts(heard: Heard) -> tuple[int | None, int | None]:
    """Of heads and of households. The word after a count says which, and one that was passed over counts too."""
    u, found = heard.utterance, {}
    if passed_over := _passed_over_count(heard):
        found[bool(passed_over["households"])] = count_of(passed_over[0])
    for part in reversed(heard.parts):
        if part.tag in "hg":
            is_households = part.tag == "g" or bool(re.match("个?[家户]", u.folded[part.end :]))
            found[is_households] = count_of(u.text[part.start : part.end])
    return found.get(False), found.get(True)


def _passed_over_count(heard: Heard) -> re.Match[str] | None:
    if any(part.tag in "hgs" for part in heard.parts):
        return None
    return re.search(rf"(?!一){NUMBER}(?:个?(?P<households>[家户])|个?[人位])|[俩仨]", _idle(heard))


def _people(heard: Heard) -> Named:
    """A number of shares or a sum belongs to the person before it, and after 各 to all since the last one."""
    u, named, waiting = heard.utterance, Named(without=_names(heard, "x")), list[str]()
    last_end = 0
    for part in heard.parts:
        if part.tag in "po":
            names = _names_in(u, part)
            if names and names[0] in PRONOUNS and named.who:
                names = named.who[-1:]
            named.who += names if part.tag == "p" else []
            waiting, last_end = [*waiting, *names], part.end
        elif part.tag in "sa":
            is_for_each = re.search("各|都|每|一[人家]", u.folded[last_end : part.start])
            for name in (waiting if is_for_each else waiting[-1:]) or ["我"]:
                named.who.append(name)
                if part.tag == "s":
                    named.weights[name] = count_of(u.text[part.start : part.end]) or 0
                else:
                    named.sums[name] = _sum(u, part) or "0"
            waiting = []
    return named


def _without_payer(heard: Heard, sharing: Arguments) -> Arguments:
    """我和李四 after another payer's name lists everyone who shares."""
    payer, who = next(iter(_names(heard, "o")), "我"), sharing["who"]
    return {"with_payer": False} if payer != "我" and "我" in who and len(who) > 1 else {}


def _names(heard: Heard, tag: str) -> list[str]:
    return [name for part in heard.tagged(tag) for name in _names_in(heard.utterance, part)]


def _names_in(u: Utterance, part: Part) -> list[str]:
    """Known names that run together are told apart, and 李四家 is 李四."""
    person = re.compile(person_pattern(u))
    words = u.folded[part.start : part.end]
    if not person.sub("", words).strip(" ,、和跟与们一家"):
        return [u.said(match) for match in person.finditer(u.folded, part.start, part.end)]
    names = (
        re.sub("(?<=..)(?:一|[他她]们?)?家$", "", name)
        for name in re.split("[ ,，、]+", u.text[part.start : part.end])
    )
    return ["大家" if name in EVERYONE_WORDS else name for name in names if name]


def _sums(heard: Heard, tag: str) -> list[str]:
    return [found for part in heard.tagged(tag) if (found := _sum(heard.utterance, part))]


def _sum(u: Utterance, part: Part) -> str | None:
    """In yuan. The grammar's amount decides where the tagger cut it short."""
    last = len(u.folded[: part.end].rstrip())
    around = [
        found for found in find_amounts(u.folded) if found.span[0] <= part.start and last <= found.span[1]
    ]
    # In 李四80王五120 or 600三家, only the tagger knows where a figure ends.
    found = around or find_amounts(u.folded[part.start : part.end])
    return str(yuan(found[0].fen)) if len(found) == 1 else None


def _idle(heard: Heard) -> str:
    """The untagged words, less their times."""
    u = heard.utterance
    return " ".join(u.shape[part.start : part.end] for part in heard.tagged(UNTAGGED))


def _unread(heard: Heard, *, figures: bool) -> Iterator[str]:
    """A figure, a member or an exception that got no part could change every share."""
    u, idle = heard.utterance, _idle(heard)
    for part in heard.tagged(UNTAGGED):
        yield from map(u.said, re.compile(MENTION).finditer(u.folded, part.start, part.end))
    counts = re.findall(rf"(?!一)(?:{NUMBER}|双)[份口位家户]|(?!一){NUMBER}个?人", idle)
    used = _passed_over_count(heard)
    yield from (words for words in counts if not (used and words == used[0]))
    yield from re.findall(_UNSUPPORTED, re.sub(_HALVES, "", u.folded))
    if not heard.tagged("x"):
        yield from re.findall(_LEAVING_OUT, idle)
    if figures:
        yield from re.findall(rf"\d[\d.]*+(?![份口位家户人]|{MEASURE})|(?!一块){NUMBER}[块元折]", idle)
        yield from heard.words("m")[:-1]
    for tag in "uhg":
        yield from (words for words in heard.words(tag) if words != heard.words(tag)[0])


def _is_doubtful(heard: Heard) -> bool:
    """Whether the words around the tags speak against them."""
    u, idle = heard.utterance, _idle(heard)
    payers = [name for name in _names(heard, "o") if name not in PRONOUNS]
    paying = [u.said(match, 1) for match in re.finditer(rf"({MENTION}){_PAID}", u.folded)]
    is_per_head = re.search(_PER_HEAD, u.folded) and not (heard.tagged("u") or heard.tagged("a"))
    return bool(
        is_per_head
        or len({*payers, *paying}) > 1
        or (paying and not payers)
        or (heard.tagged("x") and not re.search(f"{_LEAVING_OUT}|[不没别免莫唔]|以外|请假", idle))
        or (heard.tagged("s") and heard.tagged("a"))
    )


def _gist(bills: list[Arguments], sharing: Arguments) -> str:
    """All that would be booked, since the member's yes rests on it."""
    things = "、".join(
        " ".join(filter(None, (bill.get("summary") or bill.get("keyword"), bill.get("amount"))))
        for bill in bills
    )
    parts = {name: f" {count} 份" for name, count in sharing["weights"].items()}
    parts |= {name: f" {amount} 元" for name, amount in sharing["sums"].items()}
    details = (
        bills[0].get("payer") and f"{bills[0]['payer']}付的",
        sharing["each"] and f"每人 {sharing['each']} 元",
        sharing["heads"] and f"{sharing['heads']} 人",
        sharing["households"] and f"{sharing['households']} 家",
        "、".join(name + parts.get(name, "") for name in sharing["who"]),
        sharing["without"] and f"不含{'、'.join(sharing['without'])}",
    )
    said = "，".join(filter(None, details))
    return f"分摊{things or '上一笔'}" + (f"（{said}）" if said else "")
