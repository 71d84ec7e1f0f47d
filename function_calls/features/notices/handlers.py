"""Offering the reminders that a notice calls for."""

from datetime import datetime, time
from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from chinese import say_clock, say_date, say_day, say_moment
from function_calls.context import Context
from function_calls.features.notices.events import Event, events_in
from function_calls.features.notices.leads import ring_for
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal, Source

functions = Functions()

PICKS = "notice"
"""What the offer expects. Each of its choices holds the arguments of one `reminder_set`."""
MAX_NOTICE = 2000
MAX_OFFERED = 10


class NoticeArgs(Args):
    text: Annotated[str, Source.CODE] = Field("", validate_default=True)

    @field_validator("text")
    @classmethod
    def _or_the_message(cls, text: str, info: ValidationInfo) -> str:
        """A model only points at the notice, so it cannot miscopy a date."""
        assert isinstance(info.context, Context)
        message = info.context.message
        return text or (message.quote.text if message.quote else message.text)


@functions.add(
    description="读通知",
    examples=["各位家长：周四下午2点开家长会，回执请周三前交"],
    verbatim=True,
)
def notice_read(ctx: Context, args: NoticeArgs) -> FunctionResult:
    if len(args.text) > MAX_NOTICE:
        raise Refusal(f"这条通知太长了，我一次最多读 {MAX_NOTICE} 个字，没有设提醒。请只发有日期的那几段。")
    found = events_in(args.text, ctx.now, ctx.services.workdays)
    ahead = sorted((e for e in found if not e.is_over(ctx.now)), key=lambda e: (e.day, e.hour or time.min))
    if not ahead:
        raise Refusal(
            "这条通知里的时间都已经过了，没有设提醒。" if found else "这条通知里我没找到日期，没有设提醒。"
        )
    rings = [(event, ring_for(event, ctx.now)) for event in ahead[:MAX_OFFERED]]
    lines = [f"通知里有 {len(ahead)} 件事，要设提醒吗？"]
    for number, (event, ring) in enumerate(rings, 1):
        when = say_day(event.day, ctx.today) + _say_hour(event)
        lines += [f"{number}. {when} {event.text}", f"　{say_moment(ring, ctx.now)} 提醒"]
    if len(ahead) > MAX_OFFERED:
        lines.append(f"一次最多列 {MAX_OFFERED} 件，更晚的 {len(ahead) - MAX_OFFERED} 件请另外发给我。")
    lines.append(
        "回复「好」都设上，也可以说「只要1」「除了2」或「不用」" if rings[1:] else "回复「好」我就设上"
    )
    choices = tuple(Choice(words=(event.text,), arguments=_reminder(event, ring)) for event, ring in rings)
    raise Question("\n".join(lines), PICKS, choices=choices)


def _say_hour(event: Event) -> str:
    hour = say_clock(event.hour) if event.hour else ""
    return (hour if event.clock else hour.rstrip("0123456789:")) + "前" * event.is_deadline


def _reminder(event: Event, ring: datetime) -> dict[str, object]:
    """Without a clock there is no moment to count a lead from, so the text carries the day."""
    if event.clock is None:
        when = say_date(event.day, ring.date()) + _say_hour(event)
        return {"time_spec": f"{ring:%Y-%m-%d %H:%M}", "content": f"{when} {event.text}"}
    at = datetime.combine(event.day, event.clock, ring.tzinfo)
    lead = int(at.timestamp() - ring.timestamp()) // 60
    is_unsaid = event.is_deadline and "截止" not in event.text
    content = event.text + "（截止）" * is_unsaid
    return {"time_spec": f"{at:%Y-%m-%d %H:%M}", "content": content, "lead_minutes": lead}
