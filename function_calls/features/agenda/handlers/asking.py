"""What is on, and whether there is time."""

from pydantic import Field

from chinese import fold
from function_calls import people
from function_calls.context import Context
from function_calls.features.agenda.gathering import Firing, gather
from function_calls.features.agenda.window import window_of
from function_calls.features.agenda.wording import Page
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.reminders import REMINDER_TOPIC
from storage.identity import EVERYONE

functions = Functions()

_NO_REMINDER = 0


class DayArgs(Args):
    date: str = Field("", max_length=60, title="时间")
    who: str = Field("", max_length=50, title="名字", description="可填 大家")


class AgendaArgs(DayArgs):
    free: bool = False


@functions.add(
    description="查某段时间的安排",
    examples=["我今天有啥事", "明天下午有空吗", "这周的安排"],
    verbatim=True,
)
def agenda_query(ctx: Context, args: AgendaArgs) -> FunctionResult:
    page = page_of(ctx, args.date or ("这几天" if args.free else ""), args.who)
    return shown(page, page.free_time() if args.free else page.agenda(), args)


def page_of(ctx: Context, when: str, who: str) -> Page:
    window, (member_id, name) = window_of(ctx, when), whose(ctx, who)
    if member_id == EVERYONE:
        return Page(ctx, window, gather(ctx, window, None), "本群", names_people=True)
    entries = gather(ctx, window, ctx.chat.member(member_id))
    return Page(ctx, window, entries, "" if member_id == ctx.sender.id else name, names_people=False)


def whose(ctx: Context, who: str) -> tuple[str, str]:
    """An id, or `EVERYONE`, and its name."""
    if not ctx.chat.is_group and fold(who) not in ("", *people.SELF_WORDS, *people.EVERYONE_WORDS):
        raise Refusal("私聊里只能看你自己的安排。别人的请到群里问。")
    if not (who and ctx.chat.is_group):
        return ctx.sender.id, ctx.sender_name
    return people.resolve(ctx, [who]).popitem()


def shown(page: Page, text: str, args: DayArgs) -> FunctionResult:
    """It opens the follow-ups. The lines have no numbers of their own, so 第二个 is the second line."""
    ctx, things = page.ctx, [entry.thing for entry in page.shown]
    lines = [(t.reminder.id if isinstance(t, Firing) else _NO_REMINDER, None) for t in things]
    ctx.open_topic(REMINDER_TOPIC, {"ids": [], "listed": lines, "agenda": args.model_dump()})
    return FunctionResult(text, foreign=any(entry.chat.is_group for entry in page.entries))
