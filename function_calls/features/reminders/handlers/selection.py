"""Which reminders a member means, among those that are theirs to see."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from chinese import Day, DayRange, Instant, fold
from function_calls.arguments import FutureTime
from function_calls.context import Context
from function_calls.features.reminders.handlers.matching import falls_on, in_quote, resembling, with_keyword
from function_calls.spec import Args, Choice, Question, Refusal, Source
from function_calls.timed.wording import list_line
from platforms.messages import Message
from services.access import Role
from services.hub import Services
from services.reminders import Reminder

_OFFERED = 10
_YES = ("是", "对", "嗯", "嗯嗯", "好", "没错", "确认", "确定")


class Which(Args):
    number: int | None = Field(None, ge=0, description="编号")
    or_monthday: Annotated[bool, Source.CODE] = False
    """3号的 is the reminder of that number, or one on the third."""
    keyword: str = Field("", description="内容里的词")
    when: Annotated[FutureTime | None, Source.CODE] = None
    ids: Annotated[list[int], Source.CODE] = []
    """The reminders that were just talked of."""
    latest: Annotated[bool, Source.CODE] = False
    quoted: Annotated[str, Source.CODE] = ""
    """The bot's message that the member quoted."""


def visible(ctx: Context) -> list[Reminder]:
    return visible_to(ctx.services, ctx.message, ctx.role)


def visible_to(services: Services, message: Message, role: Role) -> list[Reminder]:
    """The live ones and those just ended. A private reminder never shows in a group."""
    sender = message.sender
    if not message.chat.is_group:
        return services.reminders.made_by(sender)
    reminders = services.reminders.in_chat(message.chat)
    return [r for r in reminders if role >= Role.CHAT_ADMIN or r.creator == sender or r.is_aimed_at(sender)]


def may_change(ctx: Context, reminder: Reminder) -> bool:
    return reminder.creator == ctx.sender or (reminder.chat == ctx.chat and ctx.role >= Role.CHAT_ADMIN)


def matching(ctx: Context, which: Which, reminders: Sequence[Reminder]) -> list[Reminder]:
    found = [r for r in reminders if not which.ids or r.id in which.ids]
    if which.quoted:
        found = in_quote(found, which.quoted)
    if which.number is not None:
        found = [r for r in found if which.number in (r.number, which.or_monthday and _monthday(ctx, r))]
    if which.keyword:
        found = with_keyword(ctx, found, which.keyword)
    if when := which.when:  # The 周六 of 订周六的票 is in the content.
        found = [r for r in found if falls_on(ctx, r, when) or fold(when.words) in fold(r.content)]
    return found


def pick(ctx: Context, which: Which, reminders: Sequence[Reminder], verb: str) -> Reminder:
    """The one that is meant. An ended reminder counts only if nothing else fits."""
    found = matching(ctx, which, reminders)
    pointed_at = which.ids or which.quoted or which.number is not None
    live = [r for r in found if r.is_live]
    if which.latest:
        found = sorted((r for r in live if r.creator == ctx.sender), key=lambda r: r.id)[-1:]
    elif not (which.ids or which.quoted):
        found = live or (found[-1:] if pointed_at or which.keyword else [])
    if not (pointed_at or which.keyword or which.when):  # An admin must say which of other people's.
        found = [r for r in found if r.creator == ctx.sender or r.is_aimed_at(ctx.sender)]
    if len(found) == 1:
        return found[0]
    if not found:
        _offer_similar(ctx, which, reminders)
        raise Refusal(_nothing_found(ctx, which))
    offered = sorted(found[:_OFFERED], key=lambda r: r.number)
    choices = tuple(Choice(words=(str(r.number), r.content), arguments={"ids": [r.id]}) for r in offered)
    lines = [f"有 {len(found)} 条，要{verb}哪一条？回复编号：", *(list_line(ctx, r) for r in offered)]
    raise Question("\n".join(lines), "choice", choices=choices)


def _offer_similar(ctx: Context, which: Which, reminders: Sequence[Reminder]) -> None:
    others = matching(ctx, which.model_copy(update={"keyword": ""}), reminders) if which.keyword else []
    similar = resembling([r for r in others if r.is_live], which.keyword)
    if len(similar) == 1:
        [reminder] = similar
        yes = Choice(words=(*_YES, str(reminder.number)), arguments={"ids": [reminder.id], "keyword": ""})
        text = f"你说的是这一条吗？\n{list_line(ctx, reminder)}\n回复「是」或「不是」"
        raise Question(text, "choice", choices=(yes,))


def means_some_days(ctx: Context, which: Which, reminder: Reminder) -> bool:
    """Whether a repeat was picked by its days. 明天不用叫我 must not end a daily alarm for good."""
    if which.when is None or reminder.schedule.repeat is None:
        return False
    value = which.when.value
    names_a_day = isinstance(value, Day | DayRange) or (isinstance(value, Instant) and value.day_said)
    return names_a_day and falls_on(ctx, reminder, which.when)


def _monthday(ctx: Context, reminder: Reminder) -> int | None:
    return reminder.schedule.at.astimezone(ctx.zone).day if reminder.schedule.at else None


def _nothing_found(ctx: Context, which: Which) -> str:
    if which.number is not None:
        return f"你在这里没有编号为 {which.number} 的提醒。" + ctx.hint("发「我的提醒」可以看编号。")
    if named := (which.when.words if which.when else "") + which.keyword:
        return f"没找到「{named}」的提醒。" + ctx.hint("发「我的提醒」可以看全部。")
    return "没找到你说的提醒。" + ctx.hint("发「我的提醒」可以看全部。")
