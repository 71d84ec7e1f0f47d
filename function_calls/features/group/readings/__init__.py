"""From what members say to calls."""

from function_calls.features.group.readings import admins, manners, switching
from function_calls.understanding.rules import Rules

rules = Rules.joined(
    *(
        part.rules
        for part in (
            switching,
            admins,
            manners,
        )
    )
)
