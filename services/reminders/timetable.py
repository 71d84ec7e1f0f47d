"""When a schedule fires next."""

from datetime import UTC, datetime, time
from functools import partial

from chinese import DEFAULT_QUIET, Workdays
from services.preferences import Preference, Preferences
from services.reminders.model import Draft
from storage.identity import Chat


class QuietHours(Preference):
    section = "quiet"
    hours: tuple[time, time] | None = DEFAULT_QUIET


class Timetable:
    def __init__(self, workdays: Workdays, preferences: Preferences) -> None:
        self.workdays = workdays
        self._preferences = preferences

    def quiet_hours(self, chat: Chat) -> tuple[time, time] | None:
        return self._preferences.get(chat, QuietHours).hours

    def next_after(self, draft: Draft, moment: datetime, fired: int = 0) -> datetime | None:
        """The first push strictly after `moment`, for a reminder that has used up `fired` of its count."""
        schedule = draft.schedule
        # In UTC, because arithmetic and comparison within one zone go by the wall clock.
        after = moment.astimezone(UTC) + schedule.lead
        if (repeat := schedule.repeat) is None:
            event = schedule.at if schedule.at and schedule.at > after else None
        elif repeat.count is not None and fired >= repeat.count:
            event = None
        else:
            quiet = self.quiet_hours(draft.chat) if repeat.rests_when_quiet else None
            following = partial(repeat.next_after, workdays=self.workdays, quiet=quiet)
            event = following(after.astimezone(draft.zone))
            skipped = {push.timestamp() + schedule.lead_s for push in schedule.skipped_pushes}
            while event and (event.date() in schedule.skipped_days or event.timestamp() in skipped):
                whole_day = event.date() in schedule.skipped_days
                event = following(
                    datetime.combine(event.date(), time.max, draft.zone) if whole_day else event
                )
        return event and (event.astimezone(UTC) - schedule.lead).astimezone(draft.zone)

    def latest_by(self, draft: Draft, first: datetime, now: datetime) -> datetime:
        """The last push that fell due from `first` up to `now`. Halving spares a walk over a long outage."""
        latest, ceiling = first.astimezone(UTC), now.astimezone(UTC)
        while (following := self.next_after(draft, latest)) and following <= ceiling:
            latest = following.astimezone(UTC)
            middle = latest + (ceiling - latest) / 2
            if (beyond := self.next_after(draft, middle)) and beyond <= ceiling:
                latest = beyond.astimezone(UTC)
            else:
                ceiling = middle
        return latest.astimezone(draft.zone)
