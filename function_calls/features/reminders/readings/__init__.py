"""From what members say to calls."""

from function_calls.features.reminders.doing import cycle_readings
from function_calls.features.reminders.doing import readings as doing
from function_calls.features.reminders.readings import changing, commands, ending, refusing, senders, setting
from function_calls.features.reminders.rotas import readings as rotas
from function_calls.understanding.rules import Rules

rules = Rules.joined(
    *(
        part.rules
        for part in (commands, doing, cycle_readings, refusing, senders, setting, changing, ending, rotas)
    )
)
