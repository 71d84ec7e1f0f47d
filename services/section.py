"""The base of every part of the settings file."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    # The settings are validated as a whole, so most parts need no validator of their own.
    model_config = ConfigDict(
        defer_build=True, extra="forbid", frozen=True, coerce_numbers_to_str=True, hide_input_in_errors=True
    )
