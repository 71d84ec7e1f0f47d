"""What the readings of notes share."""

from chinese.patterns import lazy_pattern
from function_calls.features.notes.note import Kept
from function_calls.features.notes.notebook import Notebook
from function_calls.understanding.references import resolve
from function_calls.understanding.utterance import Utterance
from services.reminders import Reminder

QUESTION = lazy_pattern(
    "哪|啥|什么|多[少大久宽高长]|(?<![茶好])几|谁|来着|怎么|是不是|(\\w)没\\1|(?<![得后怕])找不[到着]|[吗么没呢?]\\W*$|没有\\W*$"
)
_FITS_A_REMINDER = 0.5


def notes_in(u: Utterance) -> list[Kept]:
    return [kept for item in u.items() if isinstance(item.thing, Notebook) for kept in item.thing.notes]


def fits_a_reminder(u: Utterance, text: str) -> bool:
    reminders = [item for item in u.items() if item.is_current and isinstance(item.thing, Reminder)]
    return resolve(text, reminders)[1] >= _FITS_A_REMINDER
