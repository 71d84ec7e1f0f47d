"""From what members say to calls."""

from function_calls.features.group.readings import admins, manners, setting_up, switching
from function_calls.understanding.rules import Rules

rules = Rules.joined(
    *(
        part.rules
        for part in (
            setting_up,
            switching,
            admins,
            manners,
        )
    )
)
