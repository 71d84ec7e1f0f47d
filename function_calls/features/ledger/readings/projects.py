"""Starting, ending and listing projects, and the names of those that a chat has."""

import re

from chinese import fold
from function_calls.features.ledger.readings.words import LONGEST, call_with, first
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.references import Item
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import wants_reminding
from platforms.messages import Message
from services.hub import Services
from services.ledger.book.projects import LONGEST_NAME, Project, spotted

rules = Rules()


def items(services: Services, message: Message) -> list[Item]:
    """None is current, so that a reminder of the same name is the one that loose words mean."""
    names = services.ledger.projects.remembered(message.chat)
    return [Item(name, Project(name), is_current=False) for name in names]


def project_in(u: Utterance) -> tuple[str | None, Utterance | None]:
    """The project that the message names, and the message without that name."""
    if len(u.text) > LONGEST:
        return None, None
    name = spotted(u.folded, (item.words for item in u.items() if isinstance(item.thing, Project)))
    found = name and re.search(rf"「?{re.escape(fold(name))}」?(?:项目)?(?:的[账钱]?)?[ ,:]?", u.folded)
    return (name, u.alone(u.text[: found.start()] + u.text[found.end() :])) if found else (None, None)


@rules.add
def started(u: Utterance) -> FunctionCall | None:
    """The sentence that is taught, in which any name is read exactly."""
    match = u.match(rf"开始记 ?「?(?![我咱这录账])(?P<name>\w{{2,{LONGEST_NAME}}}?)」? ?的账")
    is_a_day = match and any(
        time.span == match.span("name") and re.search("[天日周月]$", time.text) for time in u.times
    )
    return call("ledger_project_start", project=u.said(match, "name")) if match and not is_a_day else None


@rules.add
def ended(u: Utterance) -> FunctionCall | None:
    """What the confirmation teaches. The reader cannot know that the rest is a project's name."""
    if u.match("(?:结束|退出)项目"):
        return call("ledger_project_end")
    if not u.match("(?:结束|退出).+|.+(?:结束|记完)[了啦]?"):
        return None
    name, rest = project_in(u)
    return (
        call("ledger_project_end", project=name) if rest and rest.match("(?:结束|退出|记完)[了啦]?") else None
    )


@rules.overheard(after_the_bot_spoke)
def name_answer(u: Utterance) -> FunctionCall | None:
    if not (u.question and u.question.expects == "project" and u.message.to_bot) or wants_reminding(u):
        return None
    match = u.match(rf"就?(?:叫做?)? ?「?(?P<name>\w{{2,{LONGEST_NAME}}})」?")
    is_a_request = u.asks or (u.intents.get("ledger.add", 0) > 0.5 and re.search(r"\d$", u.folded))
    return u.question.answered(u.said(match, "name")) if match and not is_a_request else None


@rules.hears("books.project_start")
def start(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > LONGEST:
        return None
    name = first(heard, "j")
    gist = f"开始记「{name}」的账" if name else "开始记一个项目的账"
    return Reading(
        [call_with("ledger_project_start", project=name)], lambda: gist, heard.parts, lacks_a_slot=not name
    )


@rules.hears("books.project_end")
def end(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > LONGEST:
        return None
    known = project_in(u)[0]
    name = known or first(heard, "j")
    gist = f"结束「{name}」的记账" if name else "结束正在记的项目"
    return Reading(
        [call_with("ledger_project_end", project=name)], lambda: gist, heard.parts, is_grounded=bool(known)
    )


@rules.hears("books.project_list")
def listing(u: Utterance, heard: Heard) -> FunctionCall:
    return call("ledger_project_list")
