"""Which sentences are about shifts, and what they ask for. The letters in the patterns are `pieces.SIGNS`."""

import re

from chinese import NUMBER, whole_minutes
from function_calls.features.clock.readings.words import is_about
from function_calls.features.clock.shifts.assigning import CLEARS
from function_calls.features.clock.shifts.calls import (
    COVERS,
    REMOVES,
    SWAPS,
    assignment_in,
    definitions_in,
    query_in,
    swap_in,
)
from function_calls.features.clock.shifts.hours import (
    COMMON_SHIFT,
)
from function_calls.features.clock.shifts.pieces import LONGEST, Pieces
from function_calls.features.clock.shifts.table import is_table
from function_calls.features.clock.shifts.wording import say_call
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import LOOK, speaks_of, wants_reminding
from services.reminders import Reminder

rules = Rules()

_SUBJECT = "[班休排]|[大小]夜|[早晚]$"
_TELLS = "[班休歇排换调替顶代改除也]|[大小值转]夜|[早中晚夜]$|以后|往后|固定|算了|不对|先[别不]|再说"
_ASKS = "[谁哪几啥吗咋]|什么|怎么|班表|排班|[查看]"
_GAP = r"[ ,;:、。\n]"
_ASSIGNING = f"(?:[WDKFSRH]|B|{_GAP}|[给把让从都上排个的和跟由]|安排|以后|往后|固定|平时|默认|班次?|[改转][成为到]?|调[成为到班]|{CLEARS})+"
_DEFINING = (
    f"(?:[SHBF]|{_GAP}|[把从是为的叫]|设[置定为成]?|新[增建]|添加|增加|创建|定义"
    "|修?改[成为到]?|调整?[为到]?|一?个|班次|时间|以后)++"
)
_URGES = "(?:提醒|催|艾特|@)一?下?还?[没未]有?(?:打(?:[上下]班)?卡|签到)的?(?:人员?|同事|员工)?|催一?下?(?:大家)?打?(?:[上下]班)?卡"
_AFTER_EACH = (
    r"(?:[ ,:]|设置|开启|以后|每天|[每各][个人自]?|按照?|跟着|班次?|排班|的|在|开始|结束|[上下开]班|时间)+(?:[之以]?后|过)?"
    rf"(?P<length>{NUMBER}分钟|半个?小时|{NUMBER}个?小时)?(?:[之以]?后)?[ ,就再]*"
)
_USUAL_WAIT = 10
_PLANS = "(?:排班表?|班表)(?:情况)?"
_WHICH = "(?:[上是排]的?)?(?:什么|啥)班次?"
_ASKING = (
    f"(?:{LOOK})? ?(?:D?的?(?:W ?)*的?D?的?(?:{_PLANS}|{_WHICH})|W ?D?的班次?|D?都?有?谁(?:[上当]班|[上值]?S|R)"
    r"|D的?S(?:是|都?有)谁|W ?D?哪天R)[呢?]*"
)


def _pieces(u: Utterance, heard: Heard | None = None) -> Pieces | None:
    is_ours = len(u.text) <= LONGEST and speaks_of(u, _SUBJECT, heard, "clock") and not wants_reminding(u)
    return (_without_asides(u, _TELLS) if heard else Pieces(u)) if is_ours else None


def _without_asides(u: Utterance, tells: str) -> Pieces:
    """Leaves out the clauses that only give a reason, since their numbers and would-be names are no part of a plan."""
    clauses = [u.alone(words) for words in re.split("[，,。]", u.text) if words.strip()]
    kept = [clause for clause in clauses if re.search(tells, clause.folded)]
    if not kept or len(kept) == len(clauses):
        return Pieces(u)
    # What the request leaves out, a reason may give: 李四周五有事，让他休.
    given = {piece.sort for clause in kept for piece in Pieces(clause).items if piece.is_sure}
    needs_people = "who" not in given or re.search(
        "[他她俩]|^[^我]{0,4}[跟和同]", " ".join(c.folded for c in kept)
    )
    wanted = {"hours", "break", "since"} | ({"who"} if needs_people else set())
    wanted |= set() if given & {"days", "weekly"} else {"days", "weekly"}
    said = [
        clause.text
        for clause in clauses
        if clause in kept
        or any(
            piece.sort in wanted or (piece.start == 0 and piece.end >= clause.end)
            for piece in Pieces(clause).items
        )
    ]
    return Pieces(u.alone("，".join(said), u.topics))


@rules.add
def pasted(u: Utterance) -> FunctionCall | None:
    """It takes the message as it came, since a tab holds the place of an empty cell."""
    is_ours = "\n" in u.text and is_table(u.message.text)
    return call("clock_plan_paste", table=u.message.text) if is_ours else None


@rules.add
def plainly(u: Utterance) -> Reading | FunctionCall | list[FunctionCall] | None:
    """Sentences in which every word is accounted for."""
    if u.match(rf"(?:{LOOK})?(?:所有|全部|有哪些)?班次(?:列表|设置|时间)?\??"):
        return call("clock_shifts")
    if (pieces := _pieces(u)) is None:
        return None
    frame = pieces.frame
    is_taught = u.is_on("clock") and u.message.chat.is_group
    if re.fullmatch(_ASKING, frame) and (is_taught or re.search("排班|班表|什么班|啥班|谁上班", frame)):
        return query_in(pieces)
    is_known = all(piece.is_sure for piece in pieces.items)
    if (
        is_taught
        and is_known
        and u.asks
        and re.fullmatch("(?:WD|DW)(?:[是上有]?[SR]|[上有]班)[吗么?]+", frame)
    ):
        return query_in(pieces)
    is_odd = not all(name.is_sure for name in pieces.of("shift")) and not re.search("排|班次", frame)
    if u.asks or is_odd or re.search(COVERS, frame) or ("R" in frame and not re.search("[DKS]", frame)):
        return None
    if re.fullmatch(f"(?:删除|删掉|移除)(?:班次)?[ :]*S(?:班次)?|把(?:班次)?S(?:{REMOVES})了?", frame):
        return definitions_in(pieces) if is_taught or "班次" in frame else None
    if re.fullmatch(_DEFINING, frame) and (is_taught or "班次" in frame) and re.search("[HB]", frame):
        return definitions_in(pieces)
    if re.fullmatch(f"(?:[WDS]|{_GAP}|[把让和跟与的班]|{SWAPS})+", frame) and re.search(SWAPS, frame):
        is_plain = "班" in u.folded and pieces.of("days") and not _has_a_rota(pieces)
        return swap_in(pieces) if is_plain else None
    if (
        re.fullmatch(_ASSIGNING, frame)
        and not _is_only_news(pieces)
        and (is_taught or re.search("[排K]|@", frame + u.text))
    ):
        return assignment_in(pieces)
    return None


@rules.add
def nudge(u: Utterance) -> FunctionCall | None:
    """每个班开始后10分钟提醒没打卡的人, in any order."""
    if len(u.text) > LONGEST or u.asks or wants_reminding(u) or not re.search(_URGES, u.folded):
        return None
    rest = re.sub(_URGES, "", u.folded[u.start : u.end], count=1)
    if not (match := re.fullmatch(_AFTER_EACH, rest)):
        return None
    length = match["length"]
    minutes = whole_minutes(length) if length else _USUAL_WAIT
    is_ours = re.search("[每各按跟].{0,3}班|后", rest) and minutes is not None
    kind = "out" if re.search("下班|结束", u.folded) else "in"
    return call("clock_nudge", kind=kind, after_minutes=minutes) if is_ours else None


@rules.hears("shift.assign")
def assign(u: Utterance, heard: Heard) -> Reading | None:
    if (pieces := _pieces(u, heard)) is None or (plan := assignment_in(pieces)) is None:
        return None
    # With no day, a change may be meant for one shift or for good.
    is_open = not re.search("[DKF]|以后|往后|固定|默认|常用|平[时常]|长期|[给把]W ?排", pieces.frame)
    # A clause that names nobody, no shift and no rest only gives the reason, unless it puts the plan off.
    told = ",".join(
        clause for clause in pieces.frame.split(",") if re.search("[WSR排除先算]|^D.{0,3}$", clause)
    )
    is_hedged = re.search("[不别没除]", re.sub(f"[不别]上?[SR]了|{CLEARS}|删除|没有?人|人手?不够", "", told))
    return Reading(
        [plan],
        lambda: say_call(plan, u.now.date()),
        is_guess=bool(_is_only_news(pieces) or is_open or is_hedged),
        is_exhaustive=True,
    )


@rules.hears("shift.define")
def define(u: Utterance, heard: Heard) -> Reading | None:
    if (pieces := _pieces(u)) is None or not (calls := definitions_in(pieces) or definitions_in(_gist_of(u))):
        return None
    return Reading(calls, lambda: "，".join(say_call(one, u.now.date()) for one in calls), is_exhaustive=True)


@rules.hears("followup.change", "clock.set")
def redefine(u: Utterance, heard: Heard) -> Reading | None:
    """New hours for a shift are said in the same words as a new time for a reminder."""
    if not u.keeps("clock") or _pieces(u) is None:
        return None
    pieces = _gist_of(u)
    is_ours = re.search("S(?:的?时间)?(?:以后|就)?[改调换变挪][^,]{0,3}H", pieces.frame)
    return define(u, heard) if is_ours and all(name.is_sure for name in pieces.of("shift")) else None


def _gist_of(u: Utterance) -> Pieces:
    """The 夜里 of 夜里生意好 is no day of a shift's. A clause that is only a day, or a first day, stays."""
    clauses = [u.alone(words) for words in re.split("[，,。]", u.text) if words.strip()]
    kept = (c.text for c in clauses if re.search(r"[班点休起\d]|开始", c.folded) or c.match(f"{TIME}.?"))
    return Pieces(u.alone("，".join(kept)))


@rules.hears("shift.swap", "rota.swap")
def swap(u: Utterance, heard: Heard) -> Reading | None:
    if (
        (pieces := _pieces(u, heard)) is None
        or "值班" in u.folded
        or _has_a_rota(pieces)
        or not (swapping := swap_in(pieces))
    ):
        return None
    if heard.intent == "rota.swap" and not (u.is_on("clock") and pieces.of("days", "shift")):
        return None
    is_wish = bool(re.search("(?:[想要]|申请|能不能)[^,]*[换调替顶代串]", pieces.frame))
    return Reading(
        [swapping],
        lambda: say_call(swapping, u.now.date()),
        is_guess=is_wish,
        is_exhaustive=True,
        is_tracked=True,
    )


@rules.hears("shift.ask")
def ask(u: Utterance, heard: Heard) -> FunctionCall | None:
    if not is_about(u, _SUBJECT, heard):
        return None
    pieces = _without_asides(u, _ASKS)
    if not pieces.of("who", "days") and re.search("班次|几点|时间|多久|几种|哪些班", u.folded):
        return call("clock_shifts")
    return query_in(pieces)


def _has_a_rota(pieces: Pieces) -> bool:
    """A reminder that these members take in turns is swapped with the same words."""
    u = pieces.u
    if re.search(f"{COMMON_SHIFT}|排班|班次", u.folded):
        return False
    names = {piece.words.removeprefix("@") for piece in pieces.of("who")} - {"我"}
    rotas = (
        item.thing for item in u.items() if isinstance(item.thing, Reminder) and item.thing.schedule.rota
    )
    return any(name in taker for rota in rotas for taker in rota.people.values() for name in names)


def _is_only_news(pieces: Pieces) -> bool:
    """我明天上夜班 tells, and 给我排明天夜班 asks."""
    is_asked = re.search("[排把给让改调设记K@]|取消|清|固定", pieces.frame + pieces.u.text)
    return not is_asked and not all(
        piece.is_sure and piece.words not in ("我", "俺", "大家") for piece in pieces.of("who")
    )
