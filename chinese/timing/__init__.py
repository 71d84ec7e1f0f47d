"""Turns the scattered words that say when a reminder rings into texts that `parse_time` reads."""

from chinese.timing.alarms import Alarm, Timing, read_timing
from chinese.timing.atoms import role_of
from chinese.timing.changes import Change, read_change

__all__ = ["Alarm", "Change", "Timing", "read_change", "read_timing", "role_of"]
