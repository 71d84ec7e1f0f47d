"""From the name that a member uses for a group to the group, if they are in it."""

from chinese import fold
from function_calls.context import Context
from function_calls.spec import Choice, Question, Refusal
from storage.identity import Chat


def shared(ctx: Context) -> dict[Chat, str]:
    """The titles of the groups that the sender is in and the bot serves."""
    groups = ctx.services.directory.groups_of(ctx.sender)
    return {
        chat: roster.title or chat.id for chat, roster in groups.items() if ctx.services.access.allows(chat)
    }


def resolve(ctx: Context, name: str, chosen_id: str, *, doing: str, undone: str) -> tuple[Chat, str]:
    """The chat meant, and how to name it if it is not this one. Without a name, it is this one.

    The answer to its question goes into the argument `group_id`, which comes back as `chosen_id`.
    `doing` (设提醒) and `undone` (提醒没有设) word the refusals.
    """
    if not name:
        return ctx.chat, ""
    wanted = fold(name).removesuffix("群")
    if ctx.chat.is_group:
        roster = ctx.services.directory.roster(ctx.chat)
        if wanted in ("", "本", "这个") or (roster and wanted in fold(roster.title)):
            return ctx.chat, ""
        raise Refusal(f"要在别的群{doing}，请私聊我，或者到那个群里说。")
    titles = shared(ctx)
    found = (
        [chat for chat in titles if chat.id == chosen_id]
        or [chat for chat, title in titles.items() if fold(title).removesuffix("群") == wanted]
        or [chat for chat, title in titles.items() if wanted in fold(title)]
    )
    if len(found) == 1:
        return found[0], f"在「{titles[found[0]]}」"
    if not found:
        known = f"你和我都在的群有：{'、'.join(titles.values())}" if titles else "请先在那个群里@我一次。"
        raise Refusal(f"没找到你所在的「{name}」，{undone}。{known}")
    choices = tuple(
        Choice(words=(str(n), titles[chat]), arguments={"group_id": chat.id})
        for n, chat in enumerate(found, 1)
    )
    lines = (f"{number}. {titles[chat]}" for number, chat in enumerate(found, 1))
    raise Question("\n".join(["是哪个群？回复序号：", *lines]), "choice", choices=choices)
