"""The values of a split bill, from the words that the reader tagged.

In the `split` sentences, `m` is the total, `u` a price for each head, `c` what it was for and `o` who paid. `p` shares
it and `x` does not. `s` is the shares and `a` the sum of the people before it. `h` counts the people and `g` the
households. `r` points at an entry that is booked, and `j` is a project.
"""

import re
from typing import Any

from chinese import NUMBER, Day, Instant, find_amounts, fold
from function_calls.features.ledger.readings.correcting import entry_number
from function_calls.features.ledger.readings.sharers import (
    AA,
    ALL,
    Named,
    count_of,
    person_pattern,
)
from function_calls.features.ledger.readings.words import first, frame
from function_calls.people import EVERYONE_WORDS, PRONOUNS
from function_calls.understanding.reader import UNTAGGED, Part
from function_calls.understanding.readings import Heard
from function_calls.understanding.utterance import Utterance
from services.ledger.model import EntryType, yuan
from services.ledger.parsing import read_bills

Arguments = dict[str, Any]

ENTRY = rf"(?:刚[才刚]?记?的?)?(?:(?P<number>第{NUMBER}(?=笔)|#\d{{1,9}})笔?|(?:上|最后|(?P<name>\w{{1,8}}?)??的?[这那])一?笔)账?"
_THE_OTHERS = "其[他余它]|剩[下余]|别人|[余另]下"
HALVES = "(?:一人|一家|每人|每家|各)[出付摊]?一?半|对半|五五"


def bills_of(heard: Heard) -> tuple[list[Arguments], bool]:
    """What is shared, and whether its sums were worked out from all the figures that have no other part."""
    u = heard.utterance
    if heard.tagged("r"):
        return [_booked(heard)], False
    common = {
        "date": _day(heard),
        "payer": next((name for name in names_of(heard, "o") if name != "我"), None),
        "project": first(heard, "j"),
    }
    totals = _sums(heard, "m")
    thing = "、".join(dict.fromkeys(words.strip("的") for words in heard.words("c")))
    if totals and (
        len(totals) > 1 or re.search(rf"\d|折|{NUMBER}[块元]|[订买点租住]了?{NUMBER}", idle_words(heard))
    ):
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
    pointer = re.fullmatch(ENTRY, words)
    found = entry_at(u, pointer) if pointer else {}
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


def entry_at(u: Utterance, pointer: re.Match[str]) -> Arguments:
    return {"number": pointer["number"] and entry_number(u, pointer["number"]), "keyword": pointer["name"]}


def _day(heard: Heard) -> str | None:
    """晚上吃饭 names no day, and 12.5 among the sums is none."""
    u, sums = heard.utterance, [part for part in heard.parts if part.tag in "muashg"]
    for time in u.times:
        is_a_day = isinstance(time.value, Day) or (isinstance(time.value, Instant) and time.value.day_said)
        if is_a_day and not any(part.start < time.span[1] and time.span[0] < part.end for part in sums):
            return time.text
    return None


def sharing_of(heard: Heard) -> Arguments:
    u, named, words = heard.utterance, people_of(heard), frame(heard)
    heads, households = _counts(heard)
    if re.search(HALVES, u.folded) and not (heads or named.sums):
        heads = 2
    # 李四算两份 singles one person out of the whole group, where 和李四 lists who shares.
    is_singled_out = len(set(named.who)) == 1 and named.weights and not re.search("[和跟与]", words)
    is_plain = set(named.who) - {"我", *named.weights, *named.sums}
    if is_singled_out or (not is_plain and re.search(f"{ALL}|(?:{_THE_OTHERS}).*[摊分各a]", words)):
        named.who.append("大家")
    if named.who == ["我"] and not (named.weights or named.sums):
        named.who.clear()
    each = next(iter(_sums(heard, "u")), None)
    return named.arguments() | {"heads": heads, "households": households, "each": each}


def _counts(heard: Heard) -> tuple[int | None, int | None]:
    """Of heads and of households. The word after a count says which, and one that was passed over counts too."""
    u, found = heard.utterance, {}
    if passed_over := passed_over_count(heard):
        found[bool(passed_over["households"])] = count_of(passed_over[0])
    for part in reversed(heard.parts):
        if part.tag in "hg" or _counts_heads(heard, part):
            is_households = part.tag == "g" or bool(re.match("个?[家户]", u.folded[part.end :]))
            found[is_households] = count_of(u.text[part.start : part.end])
    if others := re.search(rf"[和跟与](?:{NUMBER}[个位]|[俩仨])", u.folded):  # 和两个室友 makes three.
        found[False] = (count_of(others[0]) or 0) + 1
    return found.get(False), found.get(True)


def _counts_heads(heard: Heard, part: Part) -> bool:
    """In 我跟同学2人分, the count is of both, though it stands where one person's would."""
    return heard.tagged("s") == [part] and bool(
        re.match(rf"个?人(?:{AA}|分)", heard.utterance.folded[part.end :])
    )


def passed_over_count(heard: Heard) -> re.Match[str] | None:
    if any(part.tag in "hgs" for part in heard.parts):
        return None
    return re.search(rf"(?!一){NUMBER}(?:个?(?P<households>[家户])|个?[人位])|[俩仨]", idle_words(heard))


def people_of(heard: Heard) -> Named:
    """A number of shares or a sum belongs to the person before it, and after 各 to all since the last one."""
    u, named, waiting = heard.utterance, Named(without=names_of(heard, "x")), list[str]()
    last_end, last_other = 0, list[str]()
    for part in heard.parts:
        if part.tag in "po" and part not in no_names(heard):
            names = _names_in(u, part)
            names = (last_other or names) if names and names[0] in PRONOUNS else names
            last_other = [name for name in names if name != "我"][-1:] or last_other
            named.who += names if part.tag == "p" else []
            waiting, last_end = [*waiting, *names], part.end
        elif part.tag in "sa" and not _counts_heads(heard, part):
            is_for_each = re.search("各|都|每|一[人家]", u.folded[last_end : part.start])
            for name in waiting if is_for_each else waiting[-1:]:
                named.who.append(name)
                if part.tag == "s":
                    named.weights[name] = count_of(u.text[part.start : part.end]) or 0
                else:
                    named.sums[name] = _sum(heard, part) or "0"
            if not waiting and (part.tag == "a" or count_of(u.text[part.start : part.end]) != 1):
                named.ownerless.append(u.text[part.start : part.end])
            waiting = []
    return named


def no_names(heard: Heard) -> list[Part]:
    """Tagged as people, though they are no members and nothing around them says that they are people."""
    u, parts = heard.utterance, heard.parts
    return [
        part
        for at, part in enumerate(parts)
        if part.tag == "p"
        and u.message.chat.is_group
        and not re.match("[@我俺咱他她老小阿]|大[家伙]", u.folded[part.start : part.end])
        and not re.search("[和跟与同、]$", u.folded[: part.start])
        and not any(near.tag in "psa" for near in (*parts[max(0, at - 2) : at], *parts[at + 1 : at + 3]))
    ]


def without_payer(heard: Heard, sharing: Arguments) -> Arguments:
    """我和李四 after another payer's name lists everyone who shares."""
    payer, who = next(iter(names_of(heard, "o")), "我"), sharing["who"]
    return {"with_payer": False} if payer != "我" and "我" in who and len(who) > 1 else {}


def names_of(heard: Heard, tag: str) -> list[str]:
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
    return [found for part in heard.tagged(tag) if (found := _sum(heard, part))]


def _sum(heard: Heard, part: Part) -> str | None:
    """In yuan. The grammar's amount decides where the tagger cut it short."""
    u = heard.utterance
    last = len(u.folded[: part.end].rstrip())
    around = [
        found for found in find_amounts(u.folded) if found.span[0] <= part.start and last <= found.span[1]
    ]
    # In 六千四户, only the tagger knows where the sum ends.
    is_followed = any(other.start == part.end and other.tag in "hgs" for other in heard.parts)
    found = find_amounts(u.folded[part.start : part.end]) if is_followed or not around else around
    return str(yuan(found[0].fen)) if len(found) == 1 else None


def idle_words(heard: Heard) -> str:
    """The untagged words, less their times."""
    u = heard.utterance
    return " ".join(u.shape[part.start : part.end] for part in heard.tagged(UNTAGGED))
