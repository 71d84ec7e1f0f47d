"""What each function does, and how it words its reply."""

from function_calls.features.group.handlers import admins, manners, switching
from function_calls.spec import Functions

functions = Functions.joined(
    *(
        part.functions
        for part in (
            switching,
            admins,
            manners,
        )
    )
)
