"""Work fragments and reports."""

from services.reports.model import KINDS, Fragment, Kind, Note, Period
from services.reports.store import MAX_PER_DAY, Fragments, TooManyFragments

__all__ = ["KINDS", "MAX_PER_DAY", "Fragment", "Fragments", "Kind", "Note", "Period", "TooManyFragments"]
