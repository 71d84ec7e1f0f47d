"""Clock-in. These rules run before the reminders', so each matches a whole request or nothing."""

from function_calls.direct.clock import amending, asking, excusing, punching, setup
from function_calls.normalize import Intent
from function_calls.rules import Rules

_LOOKING_BACK = Intent(
    "clock",
    r"(?s)\A(?!.*(?:提醒|闹[钟铃]|[叫喊催]|别忘|记得|请假|出差))"
    r".*(?:[打补][了过个没]?卡|[上下]班卡|签到|[考出]勤|工时|迟到|早退|缺卡)",
    "past",
)

rules = Rules.joined(
    Rules([_LOOKING_BACK]), *(part.rules for part in (punching, setup, asking, amending, excusing))
)
