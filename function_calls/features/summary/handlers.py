"""Summaries of a group's talk, and the switch that keeps it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Annotated

from pydantic import Field, PlainValidator, ValidationInfo

from chinese import say_date
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.assistant import NoAnswer
from services.chatlog import MAX_DAYS, Line
from services.chatlog.digest import summarise
from services.chatlog.periods import Period, read_period
from services.switches import Default

functions = Functions()
# An admin must be able to stop and clear the history even while summaries are switched off.
_history = Functions(
    "chatlog", "群聊记录", Default.ALWAYS, functions.items, {"scope": "group", "for_model": False}
)

_DEFAULT_DAYS = 7
_MAX_READ = 1000
_MAX_SHOWN = 10
_EXCERPT = 60
_OFF = "本群没有开启群聊记录，我没有保存大家的聊天。管理员可以说：开启群聊记录"


def _period(raw: object, info: ValidationInfo) -> Period | None:
    ctx = info.context
    assert isinstance(ctx, Context)
    if raw in (None, ""):
        return None
    if isinstance(raw, str) and len(raw) <= 50:
        with suppress(OverflowError):
            if period := read_period(raw.strip(), ctx.now, ctx.services.workdays):
                return period
    raise ValueError("时间段要写成「今天上午」「最近两小时」或「昨天」这样")


class SummaryArgs(Args):
    period: Annotated[Period | None, PlainValidator(_period, json_schema_input_type=str)] = Field(
        None, description="如 今天上午"
    )
    keyword: str | None = Field(None, max_length=30, pattern=r"^[^\x00]*$", title="关键词")


@functions.add(
    description="总结群聊，或按关键词查谁说过",
    examples=["总结一下", "今天上午聊了什么", "谁提到过报销"],
    scope="group",
    slow=True,
    verbatim=True,
)
def chat_summary(ctx: Context, args: SummaryArgs) -> FunctionResult:
    log, keyword = ctx.services.chatlog, args.keyword or ""
    if not (days := log.days(ctx.chat)):
        raise Refusal(_OFF)
    period = args.period or _latest(ctx, days if keyword else min(days, _usual_days(ctx)))
    if period.start > ctx.now:
        raise Refusal(f"{period.label}还没到呢。")
    expired = f"（记录只保留 {days} 天）" if period.start < ctx.now - timedelta(days=days) else ""
    about = f"提到「{keyword}」的" if keyword else ""
    speakers = log.speakers(ctx.chat, period.start, period.end, keyword)
    lines = log.lines(ctx.chat, period.start, period.end, keyword, limit=_MAX_READ)
    if not lines:
        nothing = f"{period.label}没有记录到{about}消息{expired}。"
        return FunctionResult.reply(nothing if ctx.schedule_id is None else "")
    total = sum(count for _, count in speakers)
    parts = [f"{period.label}有 {total} 条{about}消息{expired}，{len(speakers)} 人发言：{_tally(speakers)}"]
    parts += _excerpts(ctx, lines, total, keyword) if keyword else _digest(ctx, lines, total)
    return FunctionResult("\n".join(parts), foreign=True)


def _usual_days(ctx: Context) -> int:
    """A weekly or monthly push covers its week or month; anything else, a day."""
    reminders = ctx.services.reminders.in_chat(ctx.chat) if ctx.schedule_id is not None else []
    following = next((r.next_at for r in reminders if r.id == ctx.schedule_id), None)
    gap = round((following - ctx.now) / timedelta(days=1)) if following else 1
    return gap if gap >= 7 else 1


def _latest(ctx: Context, days: int) -> Period:
    return Period.since(
        "最近24小时" if days == 1 else f"最近{days}天", ctx.now - timedelta(days=days), ctx.now
    )


def _tally(speakers: Sequence[tuple[str, int]]) -> str:
    shown = "、".join(f"{name} {count} 条" for name, count in speakers[:_MAX_SHOWN])
    return f"{shown}等" if len(speakers) > _MAX_SHOWN else shown


def _digest(ctx: Context, lines: Sequence[Line], total: int) -> list[str]:
    try:
        digest = summarise(ctx.services.assistant, ctx.chat, ctx.steps, lines, ctx.zone)
    except NoAnswer as reason:
        return [f"{reason}，所以只列出原话。", *_excerpts(ctx, lines, total, "")]
    partial = [f"消息太多，只总结了最后 {digest.covered} 条。"] if digest.covered < total else []
    return [*partial, _unmentioned(digest.text)]


def _excerpts(ctx: Context, lines: Sequence[Line], total: int, keyword: str) -> list[str]:
    shown = [f"最后 {_MAX_SHOWN} 条："] if total > _MAX_SHOWN else []
    for line in lines[-_MAX_SHOWN:]:
        at, text = line.at.astimezone(ctx.zone), " ".join(line.text.split())
        day = "" if at.date() == ctx.today else f"{say_date(at.date(), ctx.today)} "
        start = max(0, min(text.lower().find(keyword.lower()) - _EXCERPT // 3, len(text) - _EXCERPT))
        end = start + _EXCERPT
        excerpt = ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")
        shown.append(_unmentioned(f"{day}{at:%H:%M} {line.member_name}：{excerpt}"))
    return shown


def _unmentioned(text: str) -> str:
    """A quoted @所有人 must not look like the bot calling everyone. An e-mail address keeps its sign."""
    return re.sub(r"(?<![A-Za-z0-9])@", "", text)


class KeepArgs(Args):
    on: bool = True
    days: int | None = Field(None, ge=1, le=MAX_DAYS, title="保留天数")


@_history.add(
    description="开启或关闭群聊记录，设置保留几天",
    examples=["开启群聊记录", "群聊记录保留3天", "关闭群聊记录"],
    writes="记录|保留|保存",
    role=Role.CHAT_ADMIN,
    no_undo="这一步没法撤销，删除的群聊记录也不能恢复。要改可以说：开启群聊记录、关闭群聊记录",
)
def chatlog_set(ctx: Context, args: KeepArgs) -> FunctionResult:
    log = ctx.services.chatlog
    before = log.days(ctx.chat)
    days = (args.days or before or _DEFAULT_DAYS) if args.on else 0
    log.keep(ctx.chat, days)
    if days:
        return FunctionResult.reply(_terms(ctx, days))
    return FunctionResult.reply(
        "群聊记录已关闭，保存过的也已全部删除。" if before else "本群没有开启群聊记录。"
    )


def _terms(ctx: Context, days: int) -> str:
    model = "总结时，这些内容会发给模型服务。" if ctx.services.assistant.models else ""
    return (
        f"群聊记录已开启：我会保存本群的文字消息、发言人和时间，保留 {days} 天，到期删除，撤回的消息也会删除。"
        f"图片、语音和文件不保存。{model}\n"
        + ctx.hint("大家可以说：总结一下。管理员可以说：清空聊天记录、关闭群聊记录")
    )


@_history.add(
    description="删除已保存的群聊记录",
    examples=["清空聊天记录"],
    writes="清|删",
    role=Role.CHAT_ADMIN,
    no_undo="删除的群聊记录不能恢复，没法撤销。",
)
def chatlog_clear(ctx: Context, args: Args) -> FunctionResult:
    log = ctx.services.chatlog
    if not log.days(ctx.chat):
        raise Refusal("本群没有开启群聊记录，没有可清空的。")
    log.clear(ctx.chat)
    return FunctionResult.reply(
        "群聊记录已清空。之后的消息仍会保存" + ctx.hint("，要停止可以说：关闭群聊记录")
    )


@_history.add(description="查看本群是否保存聊天", examples=["群聊记录开了吗"])
def chatlog_status(ctx: Context, args: Args) -> FunctionResult:
    days = ctx.services.chatlog.days(ctx.chat)
    return FunctionResult.reply(_terms(ctx, days) if days else _OFF)
