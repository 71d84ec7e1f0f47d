"""Running a group: its features, its own admins, and how the bot behaves in it."""

from function_calls.handlers.group import admins, manners, switching
from function_calls.spec import Functions
from services.switches import Default

functions = Functions.joined(switching.functions, admins.functions, manners.functions, default=Default.ALWAYS)
