"""From the names that a member uses to the members that they mean."""

from collections.abc import Iterable

from chinese import fold
from function_calls.context import Context
from function_calls.spec import Question, Refusal
from platforms.mentions import EVERYONE_NAME
from storage.identity import EVERYONE, Chat

SELF_WORDS = ("我自己", "我本人", "自己", "本人", "我", "俺")
EVERYONE_WORDS = (
    "全体成员",
    "全体人员",
    "所有成员",
    "所有人",
    "每个人",
    "大家伙儿",
    "大家伙",
    "大伙儿",
    "全家人",
    "全家",
    "我们组",
    "大家",
    "大伙",
    "全体",
    "全员",
    "各位",
    "我们",
    "咱们",
)
PRONOUNS = ("他们", "她们", "他", "她")
OTHERS_WORDS = ("别人", "别的人", "其他人", "其它人", "其他成员", "他人", "人家", "任何人", "他们", "她们")


def alias_key(name: str) -> str:
    """我爸, 我的爸爸, 老爸 and @爸 are one person."""
    key = fold(name).removeprefix("@").strip()
    for owner in ("我的", "我家", "我", "咱", "俺"):
        if key.startswith(owner) and key != owner:
            key = key.removeprefix(owner)
            break
    if len(key) == 2 and (key[0] == key[1] or key in ("老爸", "老妈")):
        return key[1]
    return key


def resolve(ctx: Context, names: Iterable[str], chat: Chat | None = None) -> dict[str, str]:
    """Ids, or `EVERYONE`, to names. It asks about a name that is unknown or that several members have."""
    return {key: shown for name in names for key, shown in _resolve(ctx, name, chat or ctx.chat).items()}


def one(ctx: Context, name: str, otherwise: Refusal, chat: Chat | None = None) -> tuple[str, str]:
    """The id and name of a single member. For several, or everyone, it raises `otherwise`."""
    found = resolve(ctx, [name], chat)
    if len(found) != 1 or EVERYONE in found:
        raise otherwise
    return found.popitem()


def _resolve(ctx: Context, name: str, chat: Chat) -> dict[str, str]:
    bare = name.removeprefix("@").strip()
    if mentioned := {m.id: m.name for m in ctx.mentions if fold(m.name) == fold(bare)}:
        return mentioned
    if fold(bare) in SELF_WORDS:
        return ctx.oneself()
    if fold(bare) in (*EVERYONE_WORDS, "all"):
        return {EVERYONE: EVERYONE_NAME}
    if bare in PRONOUNS and ctx.mentions:
        return {mention.id: mention.name for mention in ctx.mentions}
    directory = ctx.services.directory
    if alias := directory.aliases(ctx.sender, chat).get(alias_key(bare)):
        return {alias[0]: alias[1]}
    found = directory.members_named(chat, bare)
    if len(found) == 1:
        return found
    problem = (
        f"群里有几位都可能是「{bare}」：{'、'.join(found.values())}" if found else f"我还不知道「{bare}」是谁"
    )
    if not ctx.chat.is_group:
        raise Refusal(f"{problem}。请用对方在群里的昵称再说一次。")
    how = "请@一下这个人" if ctx.platform.mentions else "请打出 @ 和我回复对方时写的那个称呼"
    how += "" if ctx.platform.names else f"，或者让对方先对我说：我的名字是{bare}"
    raise Question(f"{problem}。{how}。", "member", about=bare)
