"""What the platforms without a network have in common."""

from pathlib import Path

from platforms.base import LinkState
from platforms.messages import Attachment


class LocalPlatform:
    link = LinkState(True)

    def stop(self) -> None:
        pass

    def probe(self) -> bool:
        return True

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        with Path(attachment.ref).open("rb") as file:
            return file.read(max_bytes + 1)
