"""A request for a rota is a request for a repeat, with its people in order and a word for taking turns."""

import re

from chinese.patterns import lazy_pattern
from function_calls.features.reminders.readings.pieces import CONTENT, PERSON, WHEN, trimmed
from function_calls.features.reminders.tracked import KIN
from function_calls.people import EVERYONE_WORDS
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard

IN_TURN = lazy_pattern(
    "轮(?:流|着来?|班|换|值|住|到起)|换着|交替|按顺序|顺序是|一人一[天周次个]月?|值[日班]表|排个"
)
_JOINTS = "[、，,和跟与同 ]+|还有|(?=@)"
_ONE_NAME = f"我?(?:{KIN})|我|[老小阿大]."


def rota_in(heard: Heard) -> FunctionCall | None:
    """The call without its time. None unless the message names several people."""
    who = _people(heard)
    if len(who) < 2 and not set(who) & set(EVERYONE_WORDS):
        return None
    content = "".join(heard.words(CONTENT))
    return call("reminder_set", who=who, content=trimmed(IN_TURN.sub("", content)), rota=True)


def _people(heard: Heard) -> list[str]:
    u = heard.utterance
    found = {span[0]: f"@{mention.name}" for mention, span in u.mentions if span}
    text = u.text
    for start, end in (span for _, span in u.mentions if span):
        text = text[:start] + " " * (end - start) + text[end:]
    known = sorted((name for name in u.known_names() if len(name) > 1), key=len, reverse=True)
    one = "|".join([*map(re.escape, known), _ONE_NAME])
    for part in heard.tagged(PERSON):
        for words in filter(None, re.split(_JOINTS, text[part.start : part.end])):
            # Dictation leaves nothing between the names.
            names = re.findall(one, words)
            for name in names if "".join(names) == words else [words]:
                found[text.index(name, part.start)] = name
    # A nickname or a relative outside the errand takes turns too, whatever the tagger made of it.
    for part in (*heard.tagged(PERSON), *heard.tagged(CONTENT), *heard.tagged(WHEN)):
        text = text[: part.start] + " " * (part.end - part.start) + text[part.end :]
    missed = re.finditer("|".join([*map(re.escape, known), KIN, "(?<![帮给醒])我(?![们俩仨])"]), text)
    found |= {name.start(): name[0] for name in missed}
    return [found[at] for at in sorted(found)]
