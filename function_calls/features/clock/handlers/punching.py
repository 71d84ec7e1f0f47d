"""Punching in and out, and taking a punch back."""

from datetime import date, timedelta

from pydantic import Field

from chinese import say_date
from function_calls.arguments import PastDay
from function_calls.context import Context
from function_calls.features.clock.handlers.common import (
    CLOCK_TOPIC,
    end_topic,
    log_change,
    own_day,
    policy_of,
    private_note,
    subject,
    working_day,
    zone_note,
)
from function_calls.features.clock.handlers.wording import clauses, say_hours, say_lapse, say_punch
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from function_calls.undo import NOTHING_MORE
from services.access import Role
from services.attendance import Kind, Record
from services.attendance.wording import KINDS, say_doubt

functions = Functions()

SOON_AFTER: dict[Kind, timedelta] = {"in": timedelta(minutes=30), "out": timedelta(minutes=5)}
"""For this long after each kind of punch, a bare 打卡 is a repeat."""


class PunchArgs(Args):
    kind: Kind | None = Field(None, title="上班或下班", description="in上班 out下班，没说则不填")


@functions.add(
    description="本人此刻打卡（询问、代别人打卡不用它）",
    examples=["打卡", "上班打卡", "下班打卡"],
    writes="打.{0,4}卡|签.?[到退]|[上下]班|到了|到岗|收工",
)
def clock_record(ctx: Context, args: PunchArgs) -> FunctionResult:
    attendance = ctx.services.attendance
    attendance.notice(ctx.chat, ctx.sender.id)
    day, by_shift = attendance.boundary(ctx.chat, ctx.sender.id, ctx.today).place(ctx.now, args.kind)
    before = attendance.records.on(ctx.chat, ctx.sender.id, day)
    kind = args.kind or (_kind_meant(ctx, before) if before.punched else by_shift or "in")
    _check(ctx, before, kind)
    aside = "" if before.punched else private_note(ctx) + zone_note(ctx)
    attendance.records.put(ctx.chat, ctx.sender.id, day, kind, ctx.now, "")
    attendance.members.note(ctx.chat, {ctx.sender.id: ctx.sender_name}, since=day)
    ctx.open_topic(CLOCK_TOPIC, {"date": day.isoformat()})
    line = attendance.line(ctx.chat, ctx.sender.id, day)
    parts = [
        f"{KINDS[kind]}打卡{'已更新' if before.at(kind) else '成功'} {line.record.at(kind):%H:%M}",
        f"记在{say_date(day, ctx.today)}" if day != ctx.today else "",
        say_lapse(line, kind),
        say_hours(line.seconds),
        "还没有上班卡，可以补卡" if line.record.owes("in") else "",
        say_doubt(line),
    ]
    return FunctionResult(clauses(parts) + aside, merge=CLOCK_TOPIC)


def _kind_meant(ctx: Context, record: Record) -> Kind:
    last: Kind = "in" if record.out_at is None else "out"
    at = record.at(last)
    if at is None or (last == "in" and ctx.now < at):
        return "in"
    if ctx.now - at <= SOON_AFTER[last]:
        raise _repeated(ctx, record, last)
    return "out"


def _check(ctx: Context, record: Record, kind: Kind) -> None:
    """The earliest punch in and the latest punch out stand, in whatever order they are handled."""
    now, came, left = ctx.now.replace(microsecond=0), record.at("in"), record.at("out")
    if kind == "in" and came and came <= now:
        raise _repeated(ctx, record, "in")
    if kind == "out" and left and now.replace(second=0) <= left:
        raise _repeated(ctx, record, "out")
    if kind == "in" and left and left < now:
        raise Refusal(
            f"你在 {say_punch(record, 'out')} 打过下班卡了。打错了就先说「撤销打卡」，漏了上班卡可以补卡。"
        )
    if kind == "out" and came and now < came:
        raise Refusal(f"下班不能早于上班（{say_punch(record, 'in')}），这次没有记。")


def _repeated(ctx: Context, record: Record, kind: Kind) -> Refusal:
    day = date.fromisoformat(record.day)
    shown, which = say_date(day, ctx.today), ""
    if day != working_day(ctx):
        which = f"（{shown}的班）"
    elif day != ctx.today:
        which = f"（{policy_of(ctx).turnover:%H:%M} 前算{shown}）"
    refusal = Refusal(f"已打过卡：{KINDS[kind]} {say_punch(record, kind)}{which}")
    refusal.merge = CLOCK_TOPIC
    return refusal


class UndoArgs(Args):
    date: PastDay | None = None
    kind: Kind | None = Field(None, title="上班或下班")
    who: str | None = Field(None, max_length=50, title="名字")


@functions.add(
    description="撤销打错的卡",
    examples=["撤销打卡"],
    writes="撤|删|取消|错",
    for_model=False,
    no_undo=NOTHING_MORE,
)
def clock_undo(ctx: Context, args: UndoArgs) -> FunctionResult:
    records, policy, today = ctx.services.attendance.records, policy_of(ctx), working_day(ctx)
    member_id, name = subject(ctx, args.who)
    since = policy.moment(today, policy.turnover, ctx.zone)
    day = args.date or records.last_punched(ctx.chat, member_id, since) or own_day(ctx, member_id)
    is_admin, shown = ctx.role >= Role.CHAT_ADMIN, say_date(day, ctx.today)
    if (today - day).days > policy.makeup_days and not is_admin:
        raise Refusal(f"只能撤销 {policy.makeup_days} 天内的打卡，更早的请找管理员。")
    before = records.on(ctx.chat, member_id, day)
    kind = records.undo(ctx.chat, member_id, day, args.kind)
    if kind is None:
        raise Refusal(f"{shown}没有可以撤销的{KINDS[args.kind] if args.kind else ''}打卡。")
    if before.mark(kind) == "corrected" and not is_admin:
        raise Refusal("这次打卡是管理员更正的，只有管理员能撤销。")
    end_topic(ctx)
    whose = "" if member_id == ctx.sender.id else name
    restored = say_punch(records.on(ctx.chat, member_id, day), kind)
    done = f"已撤销{whose}{shown} {say_punch(before, kind)} 的{KINDS[kind]}打卡"
    restored = restored and f"恢复为 {restored}"
    log_change(ctx, member_id, day, "undone", clauses([f"{KINDS[kind]} {say_punch(before, kind)}", restored]))
    return FunctionResult.reply(clauses([done, restored]))
