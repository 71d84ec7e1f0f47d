"""Reminders and every other timed push."""

from services.reminders.firing import Firing
from services.reminders.insisting import ANSWER_TOPIC, REMINDER_TOPIC, Insisting
from services.reminders.model import MAX_LEAD_MINUTES, Draft, Insistence, Reminder, Schedule, State
from services.reminders.store import MAX_LIVE, Reminders, TooManyReminders
from services.reminders.timetable import QuietHours, Timetable

__all__ = [
    "ANSWER_TOPIC",
    "MAX_LEAD_MINUTES",
    "MAX_LIVE",
    "REMINDER_TOPIC",
    "Draft",
    "Firing",
    "Insistence",
    "Insisting",
    "QuietHours",
    "Reminder",
    "Reminders",
    "Schedule",
    "State",
    "Timetable",
    "TooManyReminders",
]
