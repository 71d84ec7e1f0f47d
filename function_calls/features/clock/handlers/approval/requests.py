"""The chat's requests, and who can decide them."""

from function_calls.context import Context
from services.attendance.approvals import Approval, Request
from services.records import Record, Records

APPROVAL_TOPIC = "approval"
NO_ADMIN = "这个群里现在没有管理员，没人能批。请让机器人的管理员在群里说：把@某人 设为管理员"

Stored = Record[Request]


def requests_of(ctx: Context) -> Records[Request]:
    """撤销 reads them too, so the feature is named and not taken from the running function."""
    services, writes = ctx.services, bool(ctx.function and ctx.function.writes)
    return Records(
        services.database, services.clock, Request, "clock", ctx.chat, ctx.sender, ctx.sender_name, writes
    )


def waiting(ctx: Context, member_id: str | None = None) -> list[Stored]:
    requests = requests_of(ctx).all()
    return [one for one in requests if one.item.state == "waiting" and member_id in (None, one.member.id)]


def is_approval_on(ctx: Context) -> bool:
    return ctx.services.preferences.get(ctx.chat, Approval).on


def approvers(ctx: Context) -> list[str]:
    """The admins who are in the group. It may ask the platform."""
    access, group = ctx.services.access, ctx.services.directory.roster(ctx.chat)
    admins = dict.fromkeys(
        [*access.group_admins(ctx.chat), *(one.id for one in access.admins(ctx.chat.account))]
    )
    return [key for key in admins if not (group and group.names) or key in group.names]


def invite(ctx: Context, admins: list[str]) -> None:
    """For a few minutes they can answer without mentioning the bot."""
    ctx.services.topics.open(ctx.chat, APPROVAL_TOPIC, [(key, {}) for key in admins])
