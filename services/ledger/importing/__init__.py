"""Imports WeChat Pay and Alipay exports: `files`, `layouts` and `payments` read one, and `importer` stores it."""

from services.ledger.importing.importer import Importer
from services.ledger.importing.merges import Merge, Merges
from services.ledger.importing.model import MAX_BYTES, BadBill, Locked, Match, Report, Undone

__all__ = ["MAX_BYTES", "BadBill", "Importer", "Locked", "Match", "Merge", "Merges", "Report", "Undone"]
