"""Questions about what is on a list."""

import re

from function_calls.features.lists.lines import Kind, Line, kind_of, lists_meant, names_in
from function_calls.features.lists.readings.mentions import mentions
from function_calls.features.lists.readings.naming import (
    NOUN,
    TODO,
    just_talked_of,
    kind_said,
    lines_of,
    name_said,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LOOK

rules = Rules()


@rules.add
def by_its_name(u: Utterance) -> FunctionCall | None:
    """The reader cannot know every name that members give their lists."""
    match = u.match(f"(?:{LOOK}|[念读](?:[念读]|一[下遍])|打开)?(?:我的)?(?P<name>.{{1,20}}?)清单")
    name = u.said(match, "name") if match else ""
    return call("list_show", name=name) if name and name in names_in(lines_of(u)) else None


@rules.hears("list.show")
def show(u: Utterance, heard: Heard) -> Reading | None:
    lines, said = lines_of(u), name_said(heard)
    names = names_in(lines)
    if todo := to_dos(u, heard):
        return todo
    last = "" if re.search("所有|全部|我的清单", u.folded) else just_talked_of(u)
    name = said or kind_said(u.folded) or last or ""
    if not lists_meant(name, names) and not re.search(NOUN, u.folded):
        name = kind_said(u.folded) or name  # In 去药店要买什么, the place need not have a list of its own.
    is_there = bool(lists_meant(name, names))
    if not (is_there or re.search(f"{NOUN}|买|单|家里", u.folded)):
        return None
    asked = [found.words for found in mentions(heard, lines)] or heard.words("c")
    item = asked[0] if asked and re.search("[吗没不否]", u.folded) else ""
    return Reading([call("list_show", name=name, item=item)], parts=heard.parts, is_grounded=is_there)


@rules.hears("followup.list", "agenda.ask", "task.list")
def to_dos(u: Utterance, heard: Heard) -> Reading | None:
    """Members call their reminders and tasks 待办 too, so they are shown whichever they have, or both."""
    if not re.search(f"{TODO}|[没要][做办干]", u.folded):
        return None
    has_a_list = any(kind_of(line.name) is Kind.TODO for line in lines_of(u))
    has_others = any(item.is_current and not isinstance(item.thing, Line) for item in u.items())
    other = "followup.list" if heard.intent == "list.show" else heard.intent
    if not has_a_list:
        return Reading([], also=other) if has_others and heard.intent == "list.show" else None
    name = name_said(Heard(u, "list.show")) or Kind.TODO.value
    also = other if has_others and "清单" not in u.folded else ""
    return Reading([call("list_show", name=name)], is_grounded=True, also=also)


@rules.hears("list.all")
def every_list(u: Utterance, heard: Heard) -> FunctionCall:
    return call("list_all")
