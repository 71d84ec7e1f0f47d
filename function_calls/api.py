"""All that a plugin may import. These names stay; the rest of the package may change."""

from function_calls.context import Context
from function_calls.spec import Args, FunctionCall, FunctionResult, Functions, Refusal, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from services.access import Role
from services.records import Record, Records
from services.web import Call, Unavailable
from storage.files import File

__all__ = [
    "Args",
    "Call",
    "Context",
    "File",
    "FunctionCall",
    "FunctionResult",
    "Functions",
    "Record",
    "Records",
    "Refusal",
    "Role",
    "Rules",
    "Unavailable",
    "Utterance",
    "call",
]
