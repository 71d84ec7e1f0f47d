"""Who takes turns. A name that is no member's is kept as a guest, who is named and never mentioned."""

from chinese import fold
from function_calls import people
from function_calls.context import Context
from function_calls.spec import Question, Refusal
from services.reminders.rota import guest, is_guest
from storage.identity import EVERYONE, Chat

MAX_SEATS = 20
_LONGEST_NAME = 20
EXAMPLE = "比如：每天晚上8点提醒@张三 @李四 轮流洗碗"


def seats(ctx: Context, chat: Chat, names: list[str]) -> dict[str, str]:
    """Keys to names, in the order said."""
    found = {key: shown for name in names for key, shown in _seat(ctx, chat, name).items()}
    if len(found) > MAX_SEATS:
        raise Refusal(f"最多 {MAX_SEATS} 个人轮流。")
    return found


def members(seated: dict[str, str]) -> dict[str, str]:
    return {key: name for key, name in seated.items() if not is_guest(key)}


def _seat(ctx: Context, chat: Chat, name: str) -> dict[str, str]:
    bare = name.removeprefix("@").strip()
    if not 0 < len(bare) <= _LONGEST_NAME:
        raise Refusal(f"名字要在 {_LONGEST_NAME} 个字以内。{EXAMPLE}")
    if fold(bare) in people.SELF_WORDS:
        return {ctx.sender.id: ctx.sender_name}
    try:
        found = people.resolve(ctx, [name], chat) if chat.is_group or bare in people.EVERYONE_WORDS else {}
    except (Question, Refusal):
        if ctx.services.directory.members_named(chat, bare):  # Several have that name.
            raise
        found = {}
    if EVERYONE not in found:
        return found or {guest(bare): bare}
    if (everyone := ctx.services.directory.small_group_members(chat)) is None:
        raise Refusal(f"请按顺序说出轮流的人，{EXAMPLE}")
    return everyone
