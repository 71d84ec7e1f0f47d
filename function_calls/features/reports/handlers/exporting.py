"""Work fragments as a workbook."""

from pydantic import Field

from chinese.calendars import period
from function_calls import groups, people
from function_calls.arguments import Days
from function_calls.context import Context
from function_calls.exporting import ExportArgs, exported, require_here, require_room, say_days
from function_calls.features.reports.handlers.wording import HOW_TO_RECORD
from function_calls.spec import FunctionResult, Functions, Refusal
from services.reports.export import report_table

functions = Functions()


class ReportExportArgs(ExportArgs):
    who: str = Field("", max_length=50, title="名字")
    group_id: str = ""


@functions.add(
    description="把工作记录导出成 Excel",
    examples=["导出日报", "导出我上周的周报"],
    slow=True,
    for_model=False,
)
def report_export(ctx: Context, args: ReportExportArgs) -> FunctionResult:
    """It holds what the team report shows, or in private the member's own."""
    require_here(ctx, args)
    group = args.group or ("" if args.who in ("", *people.SELF_WORDS) else "群")
    chat, place = groups.resolve(ctx, group, args.group_id, doing="导出日报", undone="没有导出")
    several = Refusal("一次只能导出一个人的。要全员的可以说：导出团队日报")
    member_id, name = people.one(ctx, args.who, several, chat) if args.who else (None, "")
    days, fragments = args.date or Days(*period(ctx.today, "month")), ctx.services.fragments
    title = f"{name}{place.removeprefix('' if name else '在')} {say_days(days)}工作记录".strip()
    if not (count := fragments.count(chat, *days, member_id)):
        raise Refusal(f"{title}是空的，没有可导出的。{HOW_TO_RECORD}")
    require_room(count)
    found = fragments.of_member(chat, member_id, *days) if member_id else fragments.of_chat(chat, *days)
    authors = len({fragment.member_id for fragment in found})
    return exported(title, f"{authors} 人，共 {len(found)} 条。", report_table(found))
