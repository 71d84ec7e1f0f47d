"""Shows a member what was heard, so that a mishearing is seen at once."""

from chinese.patterns import lazy_pattern
from platforms.messages import Message

_LONGEST = 200
# Without these spaces, a heard 支出 30 cannot pass for the reply's own figure.
_IDLE_SPACE = lazy_pattern(r"(?<![!-~]) | (?![!-~])")


def echo(message: Message) -> str:
    """The line that opens the first reply. Empty if nothing was heard."""
    spoken = message if message.kind == "voice" else message.quote
    if not (spoken and spoken.kind == "voice" and spoken.text):
        return ""
    return f"听到：「{excerpt(_IDLE_SPACE.sub('', spoken.text), _LONGEST)}」\n"


def excerpt(text: str, longest: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else line[:longest] + "…"
