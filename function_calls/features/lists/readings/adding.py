"""Things to put on a list, asked for outright or implied."""

import re
from dataclasses import replace

from chinese import Unclear
from function_calls.features.lists.goods import bare, is_known, known_in
from function_calls.features.lists.lines import LIST_TOPIC, Kind, kind_of, plain_kind, title
from function_calls.features.lists.readings.dictation import HEAD, items_in
from function_calls.features.lists.readings.naming import NOUN, TODO, just_talked_of, kind_said, name_said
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
    f"[加添记写放列][到进入在落]?.{{0,8}}(?:{NOUN})|要[买带做办]的(?:[东菜事里有:, ]|$)|[买带]的东西|🛒|^要买"
)
_WANTED = f"{NOUN}|买|购|超市|菜[市场]|[进补]货|要带|单[上里:]|记(?:一?下|上)|写上"
_DECLINED = "(?:(?<![分特])别|不[用要必]|先不|甭|没让你?)(?![忘了的])[^,。 ]{0,8}[加添写记放]"
_RUNS_OUT = "[没冇完缺光空]|不[够多]|见底|剩"
_GOES_ON = "[再还也加添]|另外|顺便"
_ANOTHER_REQUEST = r"[,。;\n ].*[^\W_\dx]{4}"
_NO_TIME = "下[次回趟]|回头|有空|改天|哪天|时候|以后|现在|最近|马上|快|一点|早点"
_LIKELY = 0.15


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
    name = _list_for(u, heard)
    items = [item for item in items_in(heard, are_errands=kind_of(name) is Kind.TODO) if item != name]
    if re.search(_DECLINED, _without(u.folded, items)):
        return None
    is_shelved = re.search(f"{NOUN}|[买带]的东西", u.folded) and kind_of(name) is not Kind.TODO
    if not is_shelved and (wants_reminding(u) or _has_a_time(u, items, name)):
        return Reading([], also=max("reminder.set", "reminder.plan", key=u.intents.__getitem__))
    if not items:
        is_new = re.search(NOUN, u.folded) and re.search("[建开起弄列做新]", heard.frame)
        return Reading([call("list_add", name=name)], lambda: f"建一个{title(name)}") if is_new else None
    are_goods = all(is_known(item) or any(b - a > 1 for a, b in known_in(bare(item))) for item in items)
    is_likely = (
        are_goods and u.intents[_ADD] > _LIKELY and not re.search("[他她]|隔壁|邻居|人家", heard.frame)
    )
    goes_on = just_talked_of(u) is not None and re.search(_GOES_ON, heard.frame)
    is_wanted = goes_on or heard.words("n") or re.search(_WANTED, heard.frame) or _is_outright(u)
    return replace(
        _adding(name, items),
        parts=heard.parts,
        is_grounded=bool(is_likely or _is_outright(u) or (goes_on and u.intents[_ADD] > _LIKELY)),
        is_exhaustive=not re.search(_ANOTHER_REQUEST, _without(u.folded, items).partition("_")[2]),
        # All sorts of things run out, and only goods can be bought again.
        is_guess=not (
            is_wanted or (re.search(_RUNS_OUT, heard.frame) and (are_goods or "家" in heard.frame))
        ),
    )


@rules.hears("note.keep", "task.add", "reminder.set", "reminder.plan", "ledger.add")
def asked_outright(u: Utterance, heard: Heard) -> Reading | None:
    """记一下 opens a note and a reminder too, and the words for a list settle it."""
    is_for_a_list = _is_outright(u) and not (u.mentions or wants_reminding(u))
    reading = add(u, Heard(u, _ADD)) if is_for_a_list else None
    is_priced = heard.intent == "ledger.add" and re.search(r"[花付块元]|\d$", u.folded)
    is_timed = heard.intent in ("reminder.set", "task.add") and _has_a_time(u, [], "")
    return reading if reading and reading.calls and not (is_priced or is_timed) else None


@rules.hears("none", _ADD)
def first_items(u: Utterance, heard: Heard) -> Reading | None:
    """Known goods, and no other words, answer the question what to put on a new list."""
    topic, name = u.latest_topic(LIST_TOPIC), just_talked_of(u)
    if not (topic and name) or topic.data["shown"]:
        return None
    items = re.split("[、，, 和]+", u.text[u.start : u.end])
    return _adding(name, items) if all(map(is_known, items)) else None


def _adding(name: str, items: list[str]) -> Reading:
    adding = call("list_add", name=name, items=items)
    return Reading([adding], lambda: f"把「{'、'.join(items)[:60]}」加到{title(name)}", is_grounded=True)


def _is_outright(u: Utterance) -> bool:
    head = HEAD.search(u.folded)
    return bool((head and head.end() < u.end) or re.search(_OUTRIGHT, u.folded))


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
