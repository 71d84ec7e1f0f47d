"""Things to put on a list, asked for outright or implied."""

import re
from dataclasses import replace

from chinese import MEASURE, Unclear, find_amounts
from function_calls.features.lists.goods import QUANTITY, is_known, names_goods
from function_calls.features.lists.lines import Kind, kind_of, plain_kind, title
from function_calls.features.lists.readings.dictation import HEAD, items_in
from function_calls.features.lists.readings.naming import (
    NOUN,
    TODO,
    just_talked_of,
    kind_said,
    lines_of,
    name_said,
)
from function_calls.features.lists.readings.ticking import tick
from function_calls.spec import call
from function_calls.understanding import spans
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import wants_reminding

rules = Rules()

_ADD = "list.add"
_TITLE = rf"(?:(?P<name>[^\W\d]{{1,8}}?)(?:清单|(?<=[物购货菜李])单子?)|(?P<todo>{TODO})(?:事项)?)"
_OUTRIGHT = (
    f"[加添记写放列][到进入在落]?.{{0,8}}(?:{NOUN})|要[买带做办]的(?:[东菜事里有:, ]|$)|记一?下.{{0,5}}要买的|[买带]的东西|🛒"
    "|^需?要买|(?:要买|要带|采购|[补进]货|买菜|行李):|^需?要?补货 "
)
_WANTED = f"{NOUN}|买|购|超市|菜[市场]|[进补]货|要带|[带捎][瓶包袋盒点_]|单[上里:]|记(?:一?下|上)|写上"
_DECLINED = "(?:(?<![分特])别|不[用要必]|先不|甭|没让你?)(?![忘了的])[^,。 ]{0,8}[加添写记放]"
_RUNS_OUT = "[没冇完缺光空]|不[够多]|见底|剩"
_GOES_ON = "还[有要得]|再[加添来买记写]|也[要得加写放记]|加[上个进一]|添|另外|顺便"
_ANOTHER_REQUEST = r"[,。;\n ].*[^\W_\dx]{4}|买[了好到]"
_WHAT = "(?:啥|什么|咩|乜嘢|哪些)[子呢]?$"
_NO_TIME = "下[次回趟]|回头|有空|改天|哪天|时候|以后|现在|最近|马上|快|一点|早点"
_LIKELY, _LIKELY_IF_UNKNOWN = 0.3, 0.6
_TERSE = 10
"""Characters beside the items. With more, the message is a story unless the reader is sure."""


@rules.add
def written_out(u: Utterance) -> Reading | None:
    """A title and a colon leave no doubt, and the reader does not see the middle of a long list."""
    match = u.match(rf"(?s){_TITLE} ?[:\n](?P<items>.+)")
    if not match or u.asks or wants_reminding(u) or re.search("[我你个把看删空提建的]", match["name"] or ""):
        return None
    name = u.said(match, "name") or Kind.TODO.value
    items = items_in(Heard(u, _ADD), are_errands=kind_of(name) is Kind.TODO)
    is_more = _has_a_time(u, items, name) or re.search(r"[加删:]|[掉了]$|\d[块元]", match["items"])
    if is_more and len(u.text) <= spans.HEAD + spans.TAIL:
        return None
    # 待办 heads the plans of a daily report too, and a team's plans are no shared list.
    is_reported = match["todo"] and u.is_on("reports")
    if not items or (is_reported and u.message.chat.is_group):
        return None
    return replace(_adding(name, items), also="work.record" if is_reported else "")


@rules.hears(_ADD)
def add(u: Utterance, heard: Heard) -> Reading | None:
    if u.match("已经?[买购].+"):
        return tick(u, Heard(u, "list.tick"))
    if re.search("[花付]了", u.folded) and _is_a_bill(u) and not HEAD.search(u.folded):
        return Reading([], also="ledger.add")
    name = _list_for(u, heard)
    items = _items(heard, name)
    if re.search(_DECLINED, _without(u.folded, items)):
        return None
    is_shelved = re.search(f"{NOUN}|[买带]的东西|[买带]的?:", u.folded) and kind_of(name) is not Kind.TODO
    if not is_shelved and (wants_reminding(u) or _has_a_time(u, items, name)):
        return Reading([], also=max("reminder.set", "reminder.plan", key=u.intents.__getitem__))
    if not items:
        is_new = re.search(NOUN, u.folded) and re.search("[建开起弄列做新]", heard.frame)
        return Reading([call("list_add", name=name)], lambda: f"建一个{title(name)}") if is_new else None
    rest = _without(u.folded, items)
    are_goods, is_terse = all(map(names_goods, items)), len(re.sub(r"[\W_]", "", rest)) <= _TERSE
    goes_on = just_talked_of(u) is not None and is_terse and re.search(_GOES_ON, rest)
    # All sorts of things run out, and only goods can be bought again.
    has_run_out = re.search(_RUNS_OUT, rest) and (are_goods or re.search("家|[缺少]个", rest))
    is_wanted = goes_on or has_run_out or heard.words("n") or re.search(_WANTED, rest) or _is_outright(u)
    is_likely = goes_on or (is_terse and u.intents[_ADD] > (_LIKELY if are_goods else _LIKELY_IF_UNKNOWN))
    return replace(
        _adding(name, items),
        parts=heard.parts,
        is_grounded=bool(_is_outright(u) or (is_likely and not re.search("[他她]|隔壁|邻居|人家", rest))),
        is_exhaustive=not re.search(_ANOTHER_REQUEST, rest.partition("_")[2]),
        is_guess=not is_wanted,
    )


@rules.hears("note.keep", "task.add", "reminder.set", "reminder.plan", "ledger.add")
def asked_outright(u: Utterance, heard: Heard) -> Reading | None:
    """记一下 opens a note and a reminder too, and the words for a list settle it."""
    is_for_a_list = _is_outright(u) and not (u.mentions or wants_reminding(u))
    reading = add(u, Heard(u, _ADD)) if is_for_a_list else None
    is_priced = heard.intent == "ledger.add" and _is_a_bill(u)
    is_timed = heard.intent in ("reminder.set", "task.add") and ":" not in u.shape and _has_a_time(u, [], "")
    return reading if reading and reading.calls and not (is_priced or is_timed) else None


@rules.add
def more_goods(u: Utterance) -> Reading | None:
    """Right after a list, known goods and hardly another word go on with it."""
    name = just_talked_of(u)
    match = u.match(
        "(?:还有|还要|再[来加添]|加[上个]|(?:[再多]买|买多)(?:一样)?)(?P<more>.{1,30})|(?P<bare>.{1,30})"
    )
    if not (name and match) or kind_of(name) is Kind.TODO:
        return None
    items = re.split("[、，, 和]+", u.said(match, "more") or u.said(match, "bare"))
    items[0] = items[0] if is_known(items[0]) else re.sub(f"^(?:{MEASURE}|点)", "", items[0])
    is_guess = not match["more"] and any(line.text and line.name == name for line in lines_of(u))
    return replace(_adding(name, items), is_guess=is_guess) if all(map(is_known, items)) else None


def _items(heard: Heard, name: str) -> list[str]:
    """Beside 家里没盐了, a clause of its own is a form of address or an aside, unless it names goods."""
    u = heard.utterance
    items = [item for item in items_in(heard, are_errands=kind_of(name) is Kind.TODO) if item != name]
    is_implied = re.search(_RUNS_OUT, _without(u.folded, items)) and not HEAD.search(u.folded)
    asides = re.split("[，, 。！]", u.text) if is_implied else []
    return [
        item for item in items if (item not in asides or names_goods(item)) and not re.search(_WHAT, item)
    ]


def _adding(name: str, items: list[str]) -> Reading:
    adding = call("list_add", name=name, items=items)
    return Reading([adding], lambda: f"把「{'、'.join(items)[:60]}」加到{title(name)}", is_grounded=True)


def _is_outright(u: Utterance) -> bool:
    head = HEAD.search(u.folded)
    return bool((head and head.end() < u.end) or re.search(_OUTRIGHT, u.folded))


def _is_a_bill(u: Utterance) -> bool:
    """A price is only a guess while the thing is still to be bought."""
    words = QUANTITY.sub("", u.folded)
    return bool(re.search("花[了费]|[付买]了|实付", words) or (find_amounts(words) and "要买" not in words))


def _without(folded: str, items: list[str]) -> str:
    for item in items:
        folded = folded.replace(item.lower(), "_")
    return folded


def _list_for(u: Utterance, heard: Heard) -> str:
    if name := name_said(heard):
        return name
    kind, last = kind_said(heard.frame), just_talked_of(u)
    if not kind and re.search(_RUNS_OUT, heard.frame):
        kind = Kind.SHOPPING.value
    goes_on = re.search(_GOES_ON, heard.frame) and kind_of(last or "") in (kind, None)
    if last and (not kind or plain_kind(last) == kind or goes_on):
        return last
    are_errands = heard.tagged("r") and not heard.tagged("c")
    return kind or (Kind.TODO if are_errands else Kind.SHOPPING).value


def _has_a_time(u: Utterance, items: list[str], name: str) -> bool:
    """The 早餐 of 早餐奶 is none, and neither is the 今天 of 今天要买的菜, or the 下周 of 订下周的机票."""
    is_todo = kind_of(name) is Kind.TODO
    bygone = {token.start for token in u.tokens if token.key == "B"}
    return any(
        time.value != Unclear("vague")
        and time.span[0] not in bygone
        and not any((time.text + "的" * is_todo) in words for words in (*items, name))
        and not re.search(_NO_TIME, time.text)
        and not re.match("[要得]?[买带]的", u.folded[time.span[1] :])
        for time in u.times
    )
