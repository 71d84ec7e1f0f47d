"""A file that the bot sends."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class File:
    name: str
    """What the member sees, with its extension."""
    content: bytes = field(repr=False)

    @property
    def is_picture(self) -> bool:
        """A picture is shown in the chat, and any other file is offered for download."""
        return self.name.lower().endswith((".png", ".jpg", ".jpeg"))
