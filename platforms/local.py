"""What the platforms without a network have in common."""

from platforms.base import Capabilities, LinkState


class LocalPlatform:
    capabilities = Capabilities()
    link = LinkState(True)

    def stop(self) -> None:
        pass

    def probe(self) -> bool:
        return True
