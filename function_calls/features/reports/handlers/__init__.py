"""What each function does, and how it words its reply."""

from function_calls.features.reports.handlers import managing, personal, recording, team
from function_calls.spec import Functions

functions = Functions.joined(
    *(
        part.functions
        for part in (
            recording,
            personal,
            managing,
            team,
        )
    )
)
