"""Taking a member off reminders that go on for the rest, and telling those who set them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from function_calls.context import Context
from function_calls.spec import FunctionResult, Refusal
from function_calls.timed.wording import say_content
from services.reminders import Reminder
from services.reminders.refusals import named_targets
from storage.identity import Chat, Member
from storage.outbox import Letter
from storage.tables.queues import Priority

_MOST_NAMED = 5


def leave(ctx: Context, reminder: Reminder) -> FunctionResult:
    if not (left := without(ctx, [reminder], ctx.sender.id)):
        raise Refusal(f"这是{reminder.creator_name}给所有人设的，只有本人或管理员能取消。")
    take_off(ctx, left)
    whose = "" if reminder.creator == ctx.sender else f"{reminder.creator_name}设的"
    others = "，其他人照旧" if left[0].people else ""
    return announce(ctx, f"好的，{whose}「{say_content(reminder)}」不再提醒{you(ctx, left)}{others}。", left)


def without(ctx: Context, reminders: Sequence[Reminder], *member_ids: str) -> list[Reminder]:
    """Those that the members can be left out of, as they would then be. Call it before the first write."""
    return [
        replace(reminder, targets={key: name for key, name in targets.items() if key not in member_ids})
        for reminder in reminders
        if (targets := named_targets(ctx.services.directory, reminder)) is not None
    ]


def take_off(ctx: Context, left: Sequence[Reminder]) -> None:
    """Store what `without` gave. A reminder that is left with nobody ends."""
    for reminder in left:
        if reminder.people:
            ctx.services.reminders.revise(reminder)
    ctx.services.reminders.cancel([reminder for reminder in left if not reminder.people])


def you(ctx: Context, reminders: Sequence[Reminder]) -> str:
    """In a reply that mentions the creators too, 你 would be unclear."""
    return ctx.sender_name if _creators_here(ctx, reminders) else "你"


def announce(ctx: Context, text: str, ended: Sequence[Reminder]) -> FunctionResult:
    """A reply that also mentions the creators in this group. Those in other groups are told there."""
    tell_creators(ctx, [r for r in ended if r.chat != ctx.chat], "不再接收你设的")
    here = _creators_here(ctx, ended)
    return FunctionResult(text, at_list=",".join([ctx.sender.id, *here]) if here else "")


def tell_creators(ctx: Context, reminders: Sequence[Reminder], deed: str) -> None:
    """One message for each creator and group: the sender's name, the deed, and the reminders."""
    theirs: dict[tuple[Chat, Member], list[Reminder]] = defaultdict(list)
    for reminder in reminders:
        if reminder.creator != ctx.sender and ctx.services.access.allows(reminder.chat):
            theirs[reminder.chat, reminder.creator].append(reminder)
    for (chat, creator), some in theirs.items():
        named = "、".join(f"提醒 {r.number}「{say_content(r)}」" for r in some[:_MOST_NAMED])
        more = f"等 {len(some)} 条" if len(some) > _MOST_NAMED else ""
        text = f"{ctx.sender_name}{deed}{named}{more}。"
        ctx.services.outbox.put(Letter(chat, text, creator.id, some[0].creator_name, priority=Priority.PUSH))


def _creators_here(ctx: Context, reminders: Sequence[Reminder]) -> list[str]:
    here = (r.creator.id for r in reminders if r.chat == ctx.chat and r.creator != ctx.sender)
    return list(dict.fromkeys(here))
