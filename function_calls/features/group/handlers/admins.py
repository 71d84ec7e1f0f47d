"""A group's own admins. Only the bot's admin appoints them."""

from pydantic import Field

from chinese import fold
from function_calls import people
from function_calls.arguments import Names
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from storage.identity import EVERYONE

functions = Functions.sharing(scope="group", for_model=False)


class AdminArgs(Args):
    who: Names = Field([], max_length=20, title="名单")


@functions.add(description="查看本群的管理员", examples=["管理员名单"], verbatim=True)
def group_admins(ctx: Context, args: Args) -> FunctionResult:
    access, roster = ctx.services.access, ctx.services.directory.roster(ctx.chat)
    present = roster.names if roster else {}
    own = [present.get(key, name) for key, name in access.group_admins(ctx.chat).items()]
    above = [present[admin.id] for admin in access.admins(ctx.chat.account) if admin.id in present]
    lines = [f"本群管理员：{'、'.join(own)}" if own else "本群还没有任命管理员。"]
    if above:
        lines.append(f"机器人的管理员：{'、'.join(above)}")
    return FunctionResult.reply("\n".join(lines))


@functions.add(
    description="任命本群的管理员",
    examples=["把@李四 设为管理员"],
    writes="管理|群管",
    role=Role.ADMIN,
    shown_by="group_admins",
)
def group_admin_add(ctx: Context, args: AdminArgs) -> FunctionResult:
    chosen, access = people.resolve(ctx, args.who), ctx.services.access
    if not chosen or EVERYONE in chosen:
        raise Refusal("请@要任命的人，比如：把@李四 设为管理员")
    access.set_group_admins(ctx.chat, access.group_admins(ctx.chat) | chosen)
    return FunctionResult.reply(
        f"好的，{'、'.join(chosen.values())}现在是本群管理员，可以改本群的设置，管理这里的提醒和记录。"
    )


@functions.add(
    description="撤销本群的管理员",
    examples=["取消@李四 的管理员"],
    writes="管理|群管",
    role=Role.ADMIN,
    shown_by="group_admins",
)
def group_admin_remove(ctx: Context, args: AdminArgs) -> FunctionResult:
    access = ctx.services.access
    current = access.group_admins(ctx.chat)
    chosen = {key: name for said in args.who for key, name in _meant(ctx, said, current).items()}
    if not chosen or EVERYONE in chosen:
        raise Refusal("请@要撤销的人，比如：取消@李四 的管理员")
    for key, name in chosen.items():
        if key not in current and access.role(ctx.chat.member(key), ctx.chat) is Role.ADMIN:
            raise Refusal(f"{name}是机器人的管理员，不能在群里撤销。")
        if key not in current:
            raise Refusal(f"{name}不是本群管理员，什么都没有改。")
    access.set_group_admins(ctx.chat, {key: name for key, name in current.items() if key not in chosen})
    return FunctionResult.reply(f"好的，{'、'.join(chosen.values())}不再是本群管理员。")


def _meant(ctx: Context, said: str, current: dict[str, str]) -> dict[str, str]:
    """One who has left the group cannot be mentioned, so the name at their appointment counts too."""
    bare = fold(said.removeprefix("@"))
    known = {key: name for key, name in current.items() if fold(name) == bare}
    mentioned = any(fold(mention.name) == bare for mention in ctx.mentions)
    return known if len(known) == 1 and not mentioned else people.resolve(ctx, [said])
