"""Ticking off, putting back, removing, renaming and clearing. Each is read against what is on the lists."""

import re
from collections.abc import Sequence
from dataclasses import replace

from chinese import NUMBER, find_amounts, fold
from function_calls.features.lists.goods import QUANTITY, is_known
from function_calls.features.lists.lines import Kind, Line, kind_of, lists_meant, names_in, title
from function_calls.features.lists.readings.mentions import Mention, mentions
from function_calls.features.lists.readings.naming import (
    NOUN,
    is_a_reminder,
    just_talked_of,
    kind_said,
    lines_of,
    may_be_a_reminder,
    name_said,
)
from function_calls.spec import call
from function_calls.understanding.reader import Part
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person

rules = Rules()

_GISTS = {"tick": "划掉「{}」", "untick": "把「{}」放回清单", "remove": "从清单里删掉「{}」"}
_MORE = "(?:_|[、和跟与]|还有|以及)*"
_NOT_YET = (
    "[还都也就是又暂时先 ]*(?:没|冇|未|忘|不[买要用带好新在]|卖[完光没]|[缺断无]货"
    "|太贵|买不|[明改]天|下[次回]|回头|等|待会|再说|[要得]买)"
)
_BUT = "(?:除了|除开|除|[就只还](?:是|有)?[差剩缺]下?|[没未]有?买到?|忘了?买|[还得]要?买)了?个?"
_THE_REST = "除|别的|其[他它余]|剩下|[就只](?:是|有|差|剩|缺|_)"
_ALL = f"{_THE_REST}|都|全|齐|晒"
_ONLY_ALL = (
    f"{_ALL}|{NOUN}|{_BUT}|{_NOT_YET}|东西|已经|[完]成|搞定|收拾|准备|[今昨]天|刚才?|以外|之外|一共|总共|超市|一样|不[落差]|回来|我们?"
    r"|[_\W\d了的啦咯喽啊呀哈吧嘞也和跟就是有还这那些上里把给个部要菜事活单买到着好完装带拿备做办弄划勾打掉花块元钱共货]"
)
"""Any other word may name what is meant, and then 都 is not the whole list."""
_AMOUNT = f"(?:{QUANTITY.pattern})?"
_BOUGHT = (
    rf"(?:买[了的好到]{{0,2}}|下单了?)[点些个]?{_AMOUNT}{_MORE}_(?:[\W\d了花共用付]|{NUMBER}|$)"
    rf"|_{_AMOUNT}[都也已经我刚 ]*(?:买|下单|到手|搞定)|^_+[ ,]?(?:花了)?{NUMBER}|[都全].?买|买齐"
)
_GOT = "买|下单|拿|到[了啦货手]|有了|搞定|ok|✅|√|[装带放收塞备齐]|(?<![吃喝用])[好完]"
_PLAINLY_GOT = (
    rf"{_MORE} ?[都也已经我]*(?:(?:有|好|到|买[好到完]?|拿|带上?|装好?)[了啦]|ok了?|搞定了?"
    r"|[放装塞收][进到]?(?:行李)?(?:箱子?|[书背]?包|车)[里上]?了)"
)
_RAN_OUT = "[吃喝用][完光没]|坏|过期|涨|丢"
_NONE_OF_IT = "(?:都|全|别的|其[他它余]的?|剩下的)还?(?:没|未|不(?![落差]))"
_RENAMED = r".*(?:[改换更命]名?字?[成为叫买做]|改名|应该是)(?P<to>[^,]+).*"
_TRADED = "[退借]|卖(?![完光])|还(?![有没差])|报销|收[入到]"
_IS_DONE = "了|啦|完|好|定|已|ok|✅|√"


@rules.hears("list.tick", listens=after_the_bot_spoke)
def tick(u: Utterance, heard: Heard) -> Reading | None:
    if is_for_a_person(u):
        return None
    if reading := _ticking(u, heard):
        return reading
    if not u.message.to_bot:
        return None
    if _has_a_price(u.shape):
        return Reading([], also="ledger.add")
    if may_be_a_reminder(u):
        return Reading([], also="followup.done")
    return _unmatched(heard, "tick")


@rules.hears(
    "followup.done", "work.record", "ledger.add", "note.did", "habit.did", "task.done", "note.place", "none"
)
def told(u: Utterance, heard: Heard) -> Reading | None:
    """What is told as done, or as paid for, may be on a list as well."""
    if not lines_of(u) or u.asks:
        return None
    own = Heard(u, "list.tick")
    found = mentions(own, lines_of(u))
    frame = _frame(u, found)
    if heard.intent == "ledger.add":
        is_paid = re.search(_BOUGHT, frame) or any(kind_of(each.line.name) is Kind.TODO for each in found)
        reading = _ticking(u, own) if is_paid and not re.search(_TRADED, frame) else None
        return replace(reading, also=heard.intent) if reading and not reading.is_guess else None
    if heard.intent in ("none", "note.place"):
        is_done = found and re.fullmatch(_PLAINLY_GOT, frame[u.start : u.end])
    else:
        are_goods = any(is_known(each.words) or kind_of(each.line.name) is Kind.SHOPPING for each in found)
        is_done = re.search(_GOT, frame) if are_goods else re.search(_IS_DONE, u.folded)
    reading = _ticking(u, own) if is_done else None
    if reading and heard.intent == "work.record" and re.search("今天|记|日报|工作", frame):
        return replace(reading, also=heard.intent)
    return reading


def _ticking(u: Utterance, heard: Heard) -> Reading | None:
    lines = _within(u, heard, is_done=False)
    found = mentions(heard, lines)
    frame = _frame(u, found)
    spared = [each for each in found if _is_spared(u, frame, each)]
    done = [each for each in found if each not in spared]
    is_sure = True
    if re.search(_THE_REST if spared else _ALL, frame) and not done:
        lines = _whole_list(u, heard, spared, is_done=False)
        words = _all_but(lines, spared)
        rest = re.sub(_ONLY_ALL, "", _unpriced(frame).replace(name_said(heard), ""))
        is_denied = re.search(_NONE_OF_IT if spared or "除" in frame else "没|未|不(?![落差])", frame)
        if is_denied or (rest and (heard.words("c") or heard.words("r") or len(rest) > 3)):
            return None
        is_sure = not rest
    elif done:
        lines, words = [each.line for each in done], [each.words for each in done]
        words += _strays(heard, found)
    elif just_talked_of(u) and u.match("(?:已经?)?(?:买[好到完回]?来?|[做办弄][完好]|搞定)[了啦]"):
        lines = _whole_list(u, heard, [], is_done=False)
        is_sure = len(lines) == 1
        words = _all_but(lines, []) if is_sure or "买" in frame else []
    else:
        return None
    if not words:
        return None
    is_reminded = any(is_a_reminder(u, each.words) for each in done)
    also = "ledger.add" if _has_a_price(frame) else "followup.done" if is_reminded else ""
    return replace(
        _changing("tick", words, lines),
        # The 没有 of 就鸡蛋没有 says that there was none, and asks nothing.
        parts=[Part("x", 0, len(frame))] if spared and frame.endswith("_没有") else (),
        is_guess=not is_sure,
        also=also,
        is_exhaustive=not re.sub(_ONLY_ALL, "", _unpriced(frame)),
    )


@rules.hears("list.untick")
def untick(u: Utterance, heard: Heard) -> Reading | None:
    found = mentions(heard, _within(u, heard, is_done=True))
    if ticked := [each for each in found if each.line.is_done]:
        return _changing("untick", [each.words for each in ticked], [each.line for each in ticked])
    if ticking := _ticking(u, Heard(u, "list.tick")):  # It tells what was got, beside what was not.
        return ticking
    if found:
        shown = call("list_show", name=found[0].line.name, item=found[0].words)
        return Reading([shown], is_grounded=True, stands_alone=False)
    lines = _whole_list(u, heard, [], is_done=True) if re.search("都|全|重置", u.folded) else []
    if lines and re.search(NOUN, u.folded):
        return _changing("untick", [line.text for line in lines], lines)
    return None


@rules.hears("list.remove", "followup.cancel")
def remove(u: Utterance, heard: Heard) -> Reading | None:
    is_own = heard.intent == "list.remove"
    if not is_own and (not lines_of(u) or re.search("提醒|闹钟|[叫喊催]", u.folded)):
        return None
    if just_talked_of(u) and u.match("[全都]+部?(?:删[掉除]?|清[掉空]|不要)了?"):
        return clear(u, Heard(u, "list.clear"))
    if u.match(_RENAMED):
        return rename(u, Heard(u, "list.rename")) if is_own else None
    heard = Heard(u, "list.remove")
    found = mentions(heard, _within(u, heard, is_done=False))
    frame = _frame(u, found)
    meant = [each for each in found if not re.match("_+(?:留|还[要得]|要买|别删|照)", frame[each.start :])]
    if meant and not re.search("除了", frame):
        words = [each.words for each in meant] + _strays(heard, found)
        reading = _changing("remove", words, [each.line for each in meant])
        is_reminded = any(is_a_reminder(u, each.words) for each in meant) and not re.search(NOUN, u.folded)
        return replace(reading, also="followup.cancel" if is_reminded else "")
    if not is_own:
        return None
    return Reading([], also="followup.cancel") if may_be_a_reminder(u) else _unmatched(heard, "remove")


@rules.hears("list.rename", "followup.change", "books.correct")
def rename(u: Utterance, heard: Heard) -> Reading | None:
    is_own = heard.intent == "list.rename"
    if not is_own and (just_talked_of(u) is None or u.times):
        return None
    heard = Heard(u, "list.rename")
    tail = u.match(_RENAMED)
    to = u.said(tail, "to") if tail else "".join(heard.words("t")[:1])
    place = u.text.rfind(to)
    old = [each for each in mentions(heard, _within(u, heard, is_done=False)) if each.end <= place]
    if to and old and not (find_amounts(to) and not is_own and re.fullmatch(r"[\d.]+[块元]?", to)):
        renaming = call("list_rename", name=old[0].line.name, item=old[0].words, to=to)
        return Reading([renaming], lambda: f"把「{old[0].words}」改成「{to}」", heard.parts, is_grounded=True)
    if not is_own:
        return None
    if not re.search(f"{NOUN}|单", u.folded):
        return Reading([], also="followup.change") if may_be_a_reminder(u) else None
    name, item = name_said(heard) or just_talked_of(u) or "", "".join(heard.words("c")[:1])
    renaming = call("list_rename", name=name, item=item, to=to)
    return Reading([renaming], lambda: f"把{item or title(name)}改成「{to}」", heard.parts) if to else None


@rules.hears("list.clear")
def clear(u: Utterance, heard: Heard) -> Reading | None:
    last = "" if re.search("所有的?(?:清单|列表)|我的清单全", u.folded) else just_talked_of(u)
    only_done = bool(re.search("(?:买[过了好到完]了?|完成|做完|[打划勾][勾掉了]|勾上)的", u.folded))
    name = name_said(heard) or kind_said(u.folded) or last or ""
    is_there = bool(lists_meant(name, names_in(lines_of(u))))
    if not (is_there or re.search(NOUN, u.folded)):
        return None
    clearing = call("list_clear", name=name, only_done=only_done)
    return Reading([clearing], lambda: f"清理{title(name)}", heard.parts, is_grounded=is_there)


def _changing(action: str, words: Sequence[str], lines: Sequence[Line]) -> Reading:
    names, items = names_in(lines), list(dict.fromkeys(words))
    changing = call("list_change", action=action, items=items, name=names[0] if len(names) == 1 else "")
    return Reading([changing], lambda: _GISTS[action].format("、".join(items)), is_grounded=True)


def _unmatched(heard: Heard, action: str) -> Reading | None:
    """Where the member speaks of a list, the handler says what it lacks."""
    u = heard.utterance
    words = heard.words("c") + heard.words("r") or re.findall(f"第{NUMBER}[个条项样]", u.folded)
    is_named = re.search(f"{NOUN}|划掉|勾", u.folded) or (just_talked_of(u) and "买" in u.folded)
    changing = call("list_change", action=action, items=words, name=name_said(heard))
    gist = _GISTS[action].format("、".join(words))
    return Reading([changing], lambda: gist, heard.parts) if words and is_named else None


def _within(u: Utterance, heard: Heard, *, is_done: bool) -> list[Line]:
    """The lines that may be meant, the likelier first, since one thing may be on two lists."""
    lines = lines_of(u)
    named = lists_meant(name_said(heard), names_in(lines)) or names_in(lines)
    kind, last = kind_said(u.folded), just_talked_of(u)
    # To have bought a charger is not to have packed it, unless it is on no other list.
    return sorted(
        (line for line in lines if line.name in named),
        key=lambda line: (
            line.is_done != is_done,
            bool(kind) and kind_of(line.name) != kind,
            line.name != last,
        ),
    )


def _whole_list(u: Utterance, heard: Heard, spared: Sequence[Mention], *, is_done: bool) -> list[Line]:
    """Empty unless it is clear which list."""
    lines, last = lines_of(u), just_talked_of(u)
    said = name_said(heard) or kind_said(u.folded)
    if not (said or last is not None or spared or re.search(f"{NOUN}|划|勾", u.folded)):
        return []
    if not (said or spared) and may_be_a_reminder(u) and last is None:
        return []
    lines = [line for line in lines if line.text and line.is_done == is_done]
    names = names_in(each.line for each in spared) or lists_meant(said, names_in(lines_of(u)))
    names = [last] if last in names else names
    is_clear = len(names_in(line for line in lines if line.name in names)) == 1 or said == Kind.SHOPPING
    return [line for line in lines if line.name in names and is_clear]


def _all_but(lines: Sequence[Line], spared: Sequence[Mention]) -> list[str]:
    return [line.text for line in lines if line not in [each.line for each in spared]]


def _frame(u: Utterance, found: Sequence[Mention]) -> str:
    """The folded message, with underscores for the lines that it mentions."""
    return "".join("_" if any(m.start <= at < m.end for m in found) else c for at, c in enumerate(u.folded))


def _is_spared(u: Utterance, frame: str, mention: Mention) -> bool:
    if set("不没").intersection(u.folded[mention.start : mention.end]).difference(mention.line.text):
        return True
    before, after = frame[: mention.start], frame[mention.end :]
    if re.search(f"{_BUT}{_MORE}$", before) and not re.search(f"_{_NOT_YET}有?买?[到着]?{_MORE}$", before):
        return True
    return bool(re.match(f"{_MORE}(?:{QUANTITY.pattern})?我?(?:{_NOT_YET}|[都也快又]*(?:{_RAN_OUT}))", after))


def _strays(heard: Heard, found: Sequence[Mention]) -> list[str]:
    """Things that were said in the same breath and are on no list. The reply names them."""
    u = heard.utterance

    def is_stray(part: Part) -> bool:
        is_found = any(each.start < part.end and part.start < each.end for each in found)
        return not is_found and not re.match(_NOT_YET, u.folded[part.end :])

    said = [u.text[part.start : part.end] for part in heard.tagged("c") if is_stray(part)]
    return [words for words in said if is_known(words)]


def _has_a_price(frame: str) -> bool:
    return _unpriced(frame) != frame


def _unpriced(frame: str) -> str:
    """A bare number is a price only after a word of paying, or at the very end."""
    for amount in reversed(find_amounts(frame)):
        start, end = amount.span
        is_last = not fold(frame[end:]).strip(" ,。!") and re.search("[了好到_][ ,]?$", frame[:start])
        if amount.is_money or is_last or re.search("(?:花|付|用|共|花费)了?[ :]?$", frame[:start]):
            frame = frame[:start] + frame[end:]
    return frame
