"""Removing, renaming and clearing. What is on no list is left to the reminders, which are changed in the same words."""

import re
from dataclasses import replace

from function_calls.features.lists.goods import is_known
from function_calls.features.lists.lines import lists_meant, names_in, title
from function_calls.features.lists.readings.naming import (
    NOUN,
    is_a_reminder,
    just_talked_of,
    kind_said,
    lines_of,
    may_be_a_reminder,
    name_said,
)
from function_calls.features.lists.readings.picking import (
    changing,
    frame_around,
    mentioned,
    strays,
    unmatched,
)
from function_calls.spec import call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_REMOVE, _RENAME = "list.remove", "list.rename"
_DROPS = "[不别甭唔][用要必消使]?再?[买带要做]|不需?[用要]了|删|[去拿划]掉|[去划]了|移除|取消|抹|算了"
_STAYS = "_+(?:留|还[要得]|要买|别删|照)"
_SLIP = "(?:不对|说?错了)[, ]?是(?P<to>.+)"
_RENAMED = r"(?:.*(?:[改换更命]名?字?[成为叫买做]|改名|应该是|了[, ]?换)|.*不是.+?是)(?P<to>[^,]+).*"


@rules.hears(_REMOVE, "followup.cancel")
def remove(u: Utterance, heard: Heard) -> Reading | None:
    is_own = heard.intent == _REMOVE
    if not is_own and (not lines_of(u) or re.search("提醒|闹钟|[叫喊催]", u.folded)):
        return None
    if just_talked_of(u) and u.match("[全都]+部?(?:删[掉除]?|清[掉空]|不要)了?"):
        return clear(u, Heard(u, "list.clear"))
    if u.match(_RENAMED) and (renaming := _of_a_line(u)):
        return renaming
    frame = frame_around(u, found := mentioned(own := Heard(u, _REMOVE)))
    meant = [each for each in found if not re.match(_STAYS, frame[each.start :])]
    is_declined = re.search(_DROPS, u.folded) or any("不" in u.folded[m.start : m.end] for m in meant)
    if meant and is_declined and "除了" not in frame:
        reading = changing("remove", [m.line for m in meant], [m.words for m in meant] + strays(own, found))
        is_reminded = any(is_a_reminder(u, m.words) for m in meant) and not re.search(NOUN, u.folded)
        return replace(reading, also="followup.cancel" if is_reminded else "")
    if found or not is_own:
        return None
    return Reading([], also="followup.cancel") if may_be_a_reminder(u) else unmatched(own, "remove")


@rules.hears(_RENAME)
def rename(u: Utterance, heard: Heard) -> Reading | None:
    if renaming := _of_a_line(u):
        return renaming
    if not re.search(f"{NOUN}|单", u.folded):
        return Reading([], also="followup.change") if may_be_a_reminder(u) else None
    name, item, to = name_said(heard) or just_talked_of(u) or "", "".join(heard.words("c")[:1]), _new_name(u)
    calls = [call("list_rename", name=name, item=item, to=to)] if to else []
    return Reading(calls, lambda: f"把{item or title(name)}改成「{to}」", heard.parts)


@rules.hears("followup.change", "books.correct", "note.change", "none")
def corrected(u: Utterance, heard: Heard) -> Reading | None:
    """Right after a list, a correction with no time or price in it may be about a line."""
    if just_talked_of(u) is None or u.times or u.match(r".*\d[块元]?"):
        return None
    is_plain = u.match(f"{_SLIP}|(?:不对,?)?不是.{{1,6}}是.{{1,6}}")
    return _of_a_line(u) if is_plain or heard.intent != "none" else None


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


def _new_name(u: Utterance) -> str:
    match = u.match(_RENAMED)
    return u.said(match, "to") if match else "".join(Heard(u, _RENAME).words("t")[:1])


def _of_a_line(u: Utterance) -> Reading | None:
    slip = u.match(_SLIP)
    to = u.said(slip, "to") if slip else _new_name(u)
    said = [(each.line, each.words) for each in mentioned(Heard(u, _RENAME)) if each.end <= u.text.rfind(to)]
    if slip and is_known(to):  # It corrects what was added last.
        said = [
            (line, line.text) for line in lines_of(u)[-1:] if line.name == just_talked_of(u) and line.text
        ]
    if not (to and said):
        return None
    line, words = said[0]
    renaming = call("list_rename", name=line.name, item=words, to=to)
    return Reading([renaming], lambda: f"把「{words}」改成「{to}」", is_grounded=True)
