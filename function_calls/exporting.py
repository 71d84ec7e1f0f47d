"""What the functions that answer with a workbook share."""

from typing import Literal

from pydantic import Field

from chinese.calendars import period
from function_calls import groups
from function_calls.arguments import Days, PastDays
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Refusal
from services.spreadsheet import MAX_ROWS, Table, TooManyRows, workbook
from storage.files import File

_TOO_MANY = f"一个表最多 {MAX_ROWS} 行，这次超过了，没有导出。请把时间说短一些，比如只导出上个月的。"


class ExportArgs(Args):
    date: PastDays | None = None
    to: Literal["group", "private"] | None = Field(None, title="发到哪里")
    group: str = Field("", max_length=50, title="群名")
    """The one whose rows are wanted."""


def require_here(ctx: Context, args: ExportArgs) -> None:
    """A file goes only to the chat that asked for it, so no export carries anything out of a private one."""
    if args.to == "group" and not ctx.chat.is_group:
        raise Refusal("私聊里导出的文件只发给你，不会发到群里，这次没有导出。群里的请到那个群里说。")
    if args.to == "private" and ctx.chat.is_group:
        raise Refusal("在群里导出的文件会发到群里，所以没有导出。你自己的请私聊我再说一次。")


def require_own_rows(ctx: Context, args: ExportArgs) -> None:
    """For what only its own chat may see."""
    if not args.group:
        return
    if not ctx.chat.is_group:
        raise Refusal("群里的要到那个群里导出，私聊里只有你自己的。")
    groups.resolve(ctx, args.group, "", doing="导出", undone="没有导出")


def require_room(rows: int) -> None:
    """For rows that can be counted before they are read."""
    if rows > MAX_ROWS:
        raise Refusal(_TOO_MANY)


def say_days(days: Days) -> str:
    """With the year, since a file is kept."""
    if days == period(days.first, "month"):
        return f"{days.first.year}年{days.first.month}月"
    if days == period(days.first, "year"):
        return f"{days.first.year}年"
    return str(days.first) if days.first == days.last else f"{days.first}至{days.last}"


def exported(title: str, contents: str, *tables: Table) -> FunctionResult:
    """`title` names the file as well."""
    try:
        content = workbook(*tables)
    except TooManyRows:
        raise Refusal(_TOO_MANY) from None
    return FunctionResult(
        f"{title}：{contents}", foreign=True, file=File(f"{title.replace(' ', '_')}.xlsx", content)
    )
