"""What has been bought, packed or done. It is a tick only where the thing is on a list."""

import re
from collections.abc import Sequence
from dataclasses import replace

from chinese import NUMBER, find_amounts
from function_calls.features.lists.goods import QUANTITY, is_known
from function_calls.features.lists.lines import Kind, Line, kind_of
from function_calls.features.lists.readings.mentions import Mention
from function_calls.features.lists.readings.naming import (
    NOUN,
    is_a_reminder,
    just_talked_of,
    lines_of,
    may_be_a_reminder,
    name_said,
)
from function_calls.features.lists.readings.picking import (
    MORE,
    changing,
    frame_around,
    mentioned,
    strays,
    unmatched,
    whole_list,
)
from function_calls.spec import call
from function_calls.understanding.reader import Part
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.references import resolve
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person

rules = Rules()

_TICK = "list.tick"
_AMOUNT = f"(?:{QUANTITY.pattern})?"

_THE_REST = "别的|其[他它余]|剩下"
_IS_DONE = "[了啦咯喽嘞咗完好定已齐划勾钩✅√]|ok|done|拿下|入手|到[手货]|买[到的]"
_GOT = "买|下单|拿|到[了啦货手]|有了|搞定|ok|✅|√|[装带放收塞备齐]|(?<![吃喝用])[好完]"
_PLAINLY_GOT = (
    rf"{MORE} ?[都也已经我]*(?:(?:有|好|到|买[好到完]?|拿|带上?|装好?)[了啦]|ok了?|搞定了?"
    r"|[放装塞收][进到]?(?:行李)?(?:箱子?|[书背]?包|车)[里上]?了)"
)
_OBTAINED = "[买拿入搞弄订拍抢囤补带捎称提整购][了到下手好回上来着入]"
_FINISHED = "[^_\\W没不未别快要想丢坏忘太真][完好]了|[看读听去做交]过了|done|已?完成了?"
_SAID_AND_DONE = (
    f"把?(?:[那这]个)?{MORE} ?[都也已经我有刚]*(?:(?:(?:{_OBTAINED})[来去]?了|买了|拿下|[入到]手)先?"
    "|[划勾][了掉]了?吧?(?:,?我自己.{1,4})?"
    f"|(?P<finished>{_FINISHED}))(?:[, ]?(?:{_THE_REST})的?(?:迟点|晚点|还没买?|再说|改天|下次)(?:再?[买说])?)?"
)
_BOUGHT = (
    rf"(?:买[了的好到]{{0,2}}|下单了?|(?:{_OBTAINED})[来了]*)[点些个]?{_AMOUNT}{MORE}_(?:[\W\d了花共用付]|{NUMBER}|$)"
    rf"|_{_AMOUNT}[都也已经我刚有给今昨天 ]*(?:[购采]?买|采购|下单|到[手货了]|搞定|{_OBTAINED})"
    rf"|^_(?:[\W_块元毛花了已买]|{NUMBER})++$|[都全].?买|买齐"
)
_TRADED = "[退借]|卖(?![完光])|还(?![有没差])|报销|收[入到]"

_NOT_YET = (
    "[还都也就是又快暂时先我 ]*(?:(?:超市|店里)?[没冇]|未|忘|不[买要用带好新在]|卖[完光没]|[缺断无]货|太贵|买不|[明改]天"
    "|下[次回]|回头|等|待会|再说|[要得]买|[除以之]外|[吃喝用][完光没]|坏|过期|涨|丢|错过|弄?[洒撒摔碎]|[弄掉][到在]?地上)"
)
_BUT = "(?:除了|除开|除(?!外)|[就只还](?:是|有)?[差剩缺]下?|[没未]有?买到?|忘了?买|[还得]要?买)了?个?"
_ALL_BUT = f"{_THE_REST}|除|[都全]|[就只](?:是|有|差|剩|缺|_)"
_NONE_OF_THEM = f"(?:都|全|{_THE_REST})的?还?(?:没|未|不(?![落差]))"
_ONLY_ALL = (
    f"{_THE_REST}|{NOUN}|{_BUT}|{_NOT_YET}|东西|已经|完[成毕]|搞定|收拾|准备|[今昨]天|刚才?|一共|总共|超市|一样|不[落差]|回来|我们?"
    r"|[_\W\d都全齐晒只了的啦咯喽啊呀哈吧嘞也和跟就是有还这那些上里把给个部要菜事活单购买到着好完装带拿备做办弄划勾打掉花共货]"
)
"""Any other word may name what is meant, and then 都 is not the whole list."""


@rules.add
def said_and_done(u: Utterance) -> Reading | None:
    """An open line and a verb of having done it. Goods that are finished have run out, and were not bought."""
    if u.asks or not u.match(f".{{1,24}}(?:{_OBTAINED}|{_FINISHED}|[划勾][了掉]).{{0,10}}"):
        return None
    if not lines_of(u) or not (found := mentioned(Heard(u, _TICK))):
        return None
    match = re.fullmatch(_SAID_AND_DONE, frame_around(u, found)[u.start : u.end])
    if not match or any(each.line.is_done or each.words != each.line.text for each in found):
        return None
    are_goods = any(is_known(m.words) or kind_of(m.line.name) in (Kind.SHOPPING, Kind.PACKING) for m in found)
    others = [item for item in u.items() if item.is_current and not isinstance(item.thing, Line)]
    is_anothers = any(resolve(each.words, others)[1] for each in found)
    is_denied = any(set("不没") & set(u.folded[each.start : each.end]) for each in found)
    if is_anothers or is_denied or (are_goods and match["finished"] not in (None, "done")):
        return None
    return changing("tick", [each.line for each in found])


@rules.add
def got_all_but(u: Utterance) -> Reading | None:
    """It ends like a question, and names goods like a wish for them."""
    if not (u.match(".{1,24}买了,?就.{1,12}没有") and lines_of(u)):
        return None
    frame = frame_around(u, mentioned(own := Heard(u, _TICK)))
    return _ticking(own) if re.fullmatch(f"_{MORE}都?买了,?就_{MORE}没有", frame[u.start : u.end]) else None


@rules.hears(_TICK, listens=after_the_bot_spoke)
def tick(u: Utterance, heard: Heard) -> Reading | None:
    if is_for_a_person(u):
        return None
    if re.search("[划勾点]错", u.folded):
        return untick(u, heard)
    if (reading := _ticking(heard)) or not u.message.to_bot:
        return reading
    if _unpriced(u.shape) != u.shape:
        return Reading([], also="ledger.add")
    return Reading([], also="followup.done") if may_be_a_reminder(u) else unmatched(heard, "tick")


@rules.hears("ledger.add")
def paid_for(u: Utterance, heard: Heard) -> Reading | None:
    if not lines_of(u):
        return None
    found = mentioned(own := Heard(u, _TICK))
    frame = frame_around(u, found)
    is_paid = re.search(_BOUGHT, frame) or any(kind_of(each.line.name) is Kind.TODO for each in found)
    reading = _ticking(own, is_paid=True) if is_paid and not re.search(_TRADED, frame) else None
    if reading is None or reading.is_guess:
        return None
    has_a_sum = find_amounts(QUANTITY.sub("", frame)) or _unpriced(frame) != frame or "记" in frame
    return replace(reading, also=heard.intent if has_a_sum else "")


@rules.hears("followup.done", "work.record", "note.did", "habit.did", "task.done")
def told_as_done(u: Utterance, heard: Heard) -> Reading | None:
    if u.asks or not lines_of(u):
        return None
    found = mentioned(own := Heard(u, _TICK))
    frame = frame_around(u, found)
    are_goods = any(is_known(each.words) or kind_of(each.line.name) is Kind.SHOPPING for each in found)
    reading = None if are_goods and not re.search(_GOT, frame) else _ticking(own)
    is_reported = heard.intent == "work.record" and re.search("今天|记|日报|工作", frame)
    return replace(reading, also=heard.intent) if reading and is_reported else reading


@rules.hears("none", "note.place")
def plainly_got(u: Utterance, heard: Heard) -> Reading | None:
    """苹果有了 is mere talk to the reader, which cannot see the list."""
    if not (u.match(".{2,30}(?:[了啦定]|ok)") and lines_of(u)):
        return None
    frame = frame_around(u, found := mentioned(own := Heard(u, _TICK)))
    return _ticking(own) if found and re.fullmatch(_PLAINLY_GOT, frame[u.start : u.end]) else None


@rules.hears("list.untick")
def untick(u: Utterance, heard: Heard) -> Reading | None:
    tells_what_was_got = re.search("买[了好到]|^[就只]", u.folded) and "错" not in u.folded
    if tells_what_was_got and (ticking := _ticking(Heard(u, _TICK))):
        return ticking
    found = mentioned(heard, is_done=True)
    if ticked := [each for each in found if each.line.is_done]:
        return changing("untick", [each.line for each in ticked], [each.words for each in ticked])
    if found:
        shown = call("list_show", name=found[0].line.name, item=found[0].words)
        return Reading([shown], is_grounded=True, stands_alone=False)
    is_all = re.search("都|全|重置", u.folded) and re.search(NOUN, u.folded)
    return changing("untick", lines) if is_all and (lines := whole_list(heard, is_done=True)) else None


def _ticking(heard: Heard, *, is_paid: bool = False) -> Reading | None:
    u, found = heard.utterance, mentioned(heard)
    frame = frame_around(u, found)
    spared = [each for each in found if _is_spared(u, frame, each)]
    done = [each for each in found if each not in spared]
    if not (is_paid or spared or re.search(_IS_DONE, u.folded)):
        return None
    if re.search(f"(?:{_THE_REST})的?也?(?:[都全]|买[了好到])", frame) and not re.search(
        _NONE_OF_THEM, frame
    ):
        # Whatever is said of a thing that is set against the rest, unless it was bought too, it was not got.
        reading = _ticking_all(
            heard, frame, [m for m in found if not re.match(f"{MORE}[都也]?买[了好到]", frame[m.end :])]
        )
    elif done:
        reading = changing("tick", [m.line for m in done], [m.words for m in done] + strays(heard, done))
    else:
        reading = _ticking_all(heard, frame, spared)
    if reading is None:
        return None
    is_reminded = any(is_a_reminder(u, each.words) for each in done)
    return replace(
        reading,
        # The 没有 of 就鸡蛋没有 says that there was none, and asks nothing.
        parts=[Part("x", 0, len(frame))] if spared and frame.endswith("_没有") else (),
        also="ledger.add" if _unpriced(frame) != frame else "followup.done" if is_reminded else "",
        is_exhaustive=not re.sub(_ONLY_ALL, "", _unpriced(frame)),
    )


def _ticking_all(heard: Heard, frame: str, spared: Sequence[Mention]) -> Reading | None:
    u, lines = heard.utterance, whole_list(heard, spared)
    if not lines or re.search(_NONE_OF_THEM if spared or "除" in frame else "没|未|不(?![落差])", frame):
        return None
    if re.search(_ALL_BUT if spared else "[都全齐晒]", frame):
        unknown = re.sub(_ONLY_ALL, "", _unpriced(frame).replace(name_said(heard), ""))
        names_another = unknown and (heard.words("c") or heard.words("r") or len(unknown) > 3)
        return None if names_another else replace(changing("tick", lines), is_guess=bool(unknown))
    is_bare = u.match("(?:已经?)?(?:(?P<bought>买[好到完回]?来?)|[做办弄][完好]|搞定)[了啦]")
    if is_bare and not may_be_a_reminder(u) and (is_bare["bought"] or len(lines) == 1):
        return replace(changing("tick", lines), is_guess=len(lines) > 1 or just_talked_of(u) is None)
    return None


def _is_spared(u: Utterance, frame: str, mention: Mention) -> bool:
    if set("不没").intersection(u.folded[mention.start : mention.end]).difference(mention.line.text):
        return True
    before, after = frame[: mention.start], frame[mention.end :]
    # In 盐没买到糖买了, the 没买到 belongs to the salt.
    if re.search(f"{_BUT}{MORE}$", before) and not re.search(f"_{_NOT_YET}有?买?[到着]?{MORE}$", before):
        return True
    return bool(re.match(f"{MORE}{_AMOUNT}{_NOT_YET}", after))


def _unpriced(frame: str) -> str:
    """A bare number is a price only after a word of paying, or at the very end."""
    for amount in reversed(find_amounts(frame)):
        before, after = frame[: amount.span[0]], frame[amount.span[1] :]
        is_last = not after.strip(" ,。!") and re.search("[了好到_][ ,]?$", before)
        if amount.is_money or is_last or re.search("(?:花|付|用|共|花费)了?[ :]?$", before):
            frame = before + after
    return frame
