"""Setting a rota, asking whose turn it is, and changing a turn."""

import re

from chinese import fold
from function_calls.features.reminders.doing.readings import day_said, tracked_in
from function_calls.features.reminders.readings.pieces import CONTENT, PERSON
from function_calls.features.reminders.rotas.turns import rotas
from function_calls.features.reminders.tracked import KIN, Deed, Tracked
from function_calls.spec import call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from services.reminders import Reminder

rules = Rules()

_LONGEST = 60
_COVERS = "[替代顶]"


def _about(heard: Heard) -> tuple[Tracked, list[Reminder]] | None:
    u = heard.utterance
    if len(u.text) > _LONGEST or (tracked := tracked_in(u)) is None:
        return None
    thing = "".join(heard.words(CONTENT))
    for name in _named(u, rotas(tracked)):
        thing = thing.replace(name.removeprefix("@"), "")
    found = tracked.fitting(Deed(thing), rotas(tracked))
    if not found and re.fullmatch("值[日班]|轮值|排?班", thing):  # Any rota may be called that.
        found = rotas(tracked)
    return tracked, found


def _named(u: Utterance, among: list[Reminder]) -> list[str]:
    """In the order said. A rota's own names are surer than the tagger."""
    names = {*u.known_names(), *(name for reminder in among for name in reminder.people.values())}
    names |= {f"@{mention.name}" for mention, _ in u.mentions}
    known = (re.escape(name) for name in sorted(names, key=len, reverse=True) if name.strip())
    pattern = "|".join(
        [
            f"我?(?:{KIN})(?![^和跟与同替代顶 ,，换的对调互这今明哪])",
            *known,
            KIN,
            "(?<![帮给诉])我|(?<=[帮给])我(?=顶|.?换)",
        ]
    )
    return list(dict.fromkeys(re.findall(pattern, u.text)))


@rules.hears("rota.ask")
def turns(u: Utterance, heard: Heard) -> Reading | None:
    tracked, found = _about(heard) or (None, [])
    if tracked is None or not (found or re.search("轮(?:到[谁哪]|值表)", u.folded)):
        return None
    who = next(iter(_named(u, found)), "")
    keyword = "" if found else "".join(heard.words(CONTENT))
    asked = call("reminder_turns", ids=[r.id for r in found], keyword=keyword, who=who, date=day_said(u))
    return Reading([asked], parts=heard.parts, is_grounded=bool(found))


@rules.hears("rota.swap", "rota.skip")
def change(u: Utterance, heard: Heard) -> Reading | None:
    tracked, found = _about(heard) or (None, [])
    if tracked is None or not (found or re.search("换个?班|[这本]一?轮跳过", u.folded)):
        return None
    who = _named(u, found) or heard.words(PERSON)
    who += [name for name in heard.words(PERSON) if not any(name in each or each in name for each in who)]
    if heard.intent == "rota.skip":
        action, who = "skip", who[-1:]
    elif re.search(_COVERS, heard.frame) or (len(who) == 1 and not re.search("[和跟与同俩]", heard.frame)):
        action = "cover"
    else:
        action = "swap"
    if len(who) > 2 or (action != "skip" and not who):
        return None
    changing = call("reminder_swap", action=action, who=who, date=day_said(u), ids=[r.id for r in found])
    names = "、".join("你" if fold(name) == "我" else name.removeprefix("@") for name in who)
    gist = {
        "skip": f"这一轮跳过{names or '下一个人'}",
        "swap": f"让{names}换一次班",
        "cover": f"换成{names[:20].partition('、')[0]}来一次",
    }
    is_theirs = any(all(tracked.whose(r, name) for name in who) for r in found)
    return Reading([changing], lambda: gist[action], heard.parts, is_grounded=is_theirs)
