"""Every built-in feature, in the order in which their rules are tried. Nothing registers itself."""

from function_calls.direct import admin, answers, chat, help, members, reminders
from function_calls.handlers import admin as admin_handlers
from function_calls.handlers import answers as answer_handlers
from function_calls.handlers import chat as chat_handlers
from function_calls.handlers import help as help_handlers
from function_calls.handlers import members as member_handlers
from function_calls.handlers import reminders as reminder_handlers
from function_calls.registry import Feature

FEATURES = [
    Feature(answer_handlers.functions, answers.rules),
    Feature(help_handlers.functions, help.rules),
    Feature(reminder_handlers.functions, reminders.rules),
    Feature(member_handlers.functions, members.rules),
    Feature(chat_handlers.functions, chat.rules),
    Feature(admin_handlers.functions, admin.rules),
]
