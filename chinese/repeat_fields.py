"""What a repeat stores: which days, and when on each of them."""

from datetime import date, time
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NaiveDatetime, model_validator

from chinese.calendars import DAY
from chinese.festivals import FESTIVALS
from chinese.values import Doubt

DEFAULT_TIME = time(9)
SHORTEST_STEP = 60
_SHORTEST_DOSE = 4 * 3600

Weekday = Annotated[int, Field(ge=0, le=6)]


class RepeatFields(BaseModel):
    """Holds wall-clock values and no zone. It is stored as JSON, so a field keeps its meaning for ever."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # Which days: in every `every`th `unit`, those that the fields below select.
    unit: Literal["day", "week", "month", "year"] = "day"
    every: int = Field(default=1, ge=1)
    months: tuple[Annotated[int, Field(ge=1, le=12)], ...] = ()
    # -1 is the last day, and so is a day that the month lacks.
    monthdays: tuple[Annotated[int, Field(ge=-28, le=31)], ...] = ()
    # Monday is 0.
    weekdays: tuple[Weekday, ...] = ()
    # The last digits of the date, for 单号 and 逢五逢十.
    endings: tuple[Annotated[int, Field(ge=0, le=9)], ...] = ()
    only: Literal["workdays", "days_off"] | None = None
    # Keeps one of the selected days in each week or month; -1 is the last.
    nth: int | None = None
    lunar: bool = False
    festival: str | None = None
    # A selected day that is off moves to the nearest workday on this side.
    moves: Literal["earlier", "later"] | None = None
    moves_for: Literal["holidays", "weekends"] = "holidays"

    # When: at `times`, or every `step_seconds`, counted from the window's start or else from the anchor.
    times: tuple[time, ...] = (DEFAULT_TIME,)
    # These fall in the night after each selected day, as in 每周五晚上12点.
    overnight: tuple[time, ...] = ()
    time_said: bool = False
    step_seconds: int | None = Field(default=None, ge=SHORTEST_STEP)
    window: tuple[time, time] | None = None
    # For 每个整点 and 每小时的15分; the anchor lies on this minute.
    minute: int | None = Field(default=None, ge=0, le=59)
    through_night: bool = False

    # What is left out. A run of dates includes its end, and a run of hours does not.
    not_weekdays: tuple[Weekday, ...] = ()
    not_dates: tuple[tuple[date, date], ...] = ()
    not_hours: tuple[tuple[time, time], ...] = ()

    # Steps are counted from the anchor, and nothing fires before it.
    anchor: NaiveDatetime | None = None
    anchor_said: bool = False
    until: date | None = None
    # Whoever fires the schedule counts; `next_after` does not.
    count: int | None = Field(default=None, ge=1)
    doubt: Doubt | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.anchor is None and (self.every > 1 or (self.step_seconds and not self.window)):
            raise ValueError("a schedule that counts steps needs an anchor")
        if self.festival is not None and self.festival not in FESTIVALS:
            raise ValueError(f"unknown festival {self.festival}")
        return self

    @property
    def steps_days(self) -> bool:
        """Whether it skips days or weeks, so that the words alone do not tell the dates."""
        return self.every > 1 and self.unit in ("day", "week")

    @property
    def steps_all_day(self) -> bool:
        return self.step_seconds is not None and self.step_seconds < DAY.total_seconds() and not self.window

    @property
    def rests_when_quiet(self) -> bool:
        return self.steps_all_day and not self.through_night

    def is_a_course(self, first_time_said: bool) -> bool:
        """Counted steps, and long ones from a said time, are like doses of medicine: none may be left out."""
        is_long = (self.step_seconds or 0) >= _SHORTEST_DOSE
        return self.steps_all_day and (self.count is not None or (is_long and first_time_said))
