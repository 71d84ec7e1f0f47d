"""How claims and requests are put into words."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from chinese import say_day
from function_calls.durations import say_worked
from services.attendance import Half, Stretch
from services.attendance.approvals import Away, Claim, Hours, MakeUp, Matter, Request
from services.attendance.shifts import DAY_MINUTES
from services.attendance.wording import EXCUSES, KINDS
from services.records import Record

MATTERS: dict[str, str] = EXCUSES | {"overtime": "加班", "make_up": "补卡"}
HALVES: dict[Half, str] = {"morning": "上午", "afternoon": "下午"}
_MOST_LISTED = 20


def say_matter(matter: Matter, kind: str = "") -> str:
    return kind or MATTERS[matter]


def say_title(claim: Claim) -> str:
    return say_matter(claim.matter, "" if isinstance(claim, MakeUp) else claim.kind)


def say_halves(halves: Mapping[date, Sequence[Half]], today: date | None) -> str:
    ends = [
        _say_day(day, today) + (HALVES[halves[day][0]] if len(halves[day]) == 1 else "")
        for day in sorted({min(halves), max(halves)})
    ]
    length = sum(map(len, halves.values())) / 2
    return f"{'至'.join(ends)}，{'半天' if length < 1 else f'共{length:g}天'}"


def say_minute(minute: int) -> str:
    days, minute = divmod(minute, DAY_MINUTES)
    return f"{'次日' if days > 0 else ''}{minute // 60:02}:{minute % 60:02}"


def say_stretch(stretch: Stretch) -> str:
    """14:00-16:00，2小时."""
    start, length = stretch.start, say_worked(stretch.seconds)
    return length if start is None else f"{say_minute(start)}-{say_minute(start + stretch.minutes)}，{length}"


def say_when(claim: Claim, today: date | None) -> str:
    """Without `today`, in words that stay true."""
    match claim:
        case Away():
            return say_halves(claim.halves, today)
        case Hours():
            return f"{_say_day(claim.day, today)}{say_stretch(claim.stretch)}"
        case MakeUp():
            next_day = "次日" if claim.at.date() > claim.day else ""
            return f"{_say_day(claim.day, today)}{KINDS[claim.punch]} {next_day}{claim.at:%H:%M}"


def say_note(claim: Claim) -> str:
    return f"（{claim.note}）" if not isinstance(claim, MakeUp) and claim.note else ""


def say_request(request: Record[Request], today: date) -> str:
    """A decision that quotes the message finds the number in these words."""
    claim = request.item.claim
    what = f"{say_title(claim)}，{say_when(claim, today)}{say_note(claim)}"
    return f"申请 {request.number}：{request.member_name}{what}"


def say_requests(requests: Sequence[Record[Request]], today: date) -> list[str]:
    more = [f"……共 {len(requests)} 条"] if len(requests) > _MOST_LISTED else []
    return [*(say_request(request, today) for request in requests[:_MOST_LISTED]), *more]


def say_how_to_decide(requests: Sequence[Record[Request]]) -> str:
    number, at_once = requests[0].number, "，也可以「全部批准」" if len(requests) > 1 else ""
    return f"管理员回复「批准{number}」或「驳回{number} 理由」{at_once}"


def mentioning(member_ids: Iterable[str]) -> str:
    return ",".join(dict.fromkeys(member_ids))


def _say_day(day: date, today: date | None) -> str:
    return say_day(day, today) if today else f"{day.month}月{day.day}日 "
