"""What the contract suite asks of each platform's stand-in."""

from typing import NamedTuple

from tests.standins.wechat import wait_until


class Delivered(NamedTuple):
    chat: str
    text: str
    """As a member would see it, after the platform has rendered any markup."""
    mentioned: list[str]
    """The ids that the platform would really notify."""


class DeliveredFile(NamedTuple):
    chat: str
    name: str
    """Empty for a picture, if the platform gives it none."""
    content: bytes
    is_picture: bool = False
    """Whether the platform would show it in the chat."""


class Wire:
    """A context manager around a stand-in that speaks the real protocol on loopback."""

    zhang, li, group = "10001", "10002", "20001"
    """Ids in the platform's style. 张三 and 李四 are the members of the group."""
    markup = ""
    """Text that would mention 李四 or everyone, or otherwise be rendered, if it were sent unescaped."""
    delivered: list[Delivered]
    delivered_files: list[DeliveredFile]
    """On a platform with `max_upload`: the files and pictures that reached a chat, which are not in `delivered`."""

    def account(self, folder):
        """This platform's own keys of an `accounts` entry. It may prepare state in `folder`."""
        raise NotImplementedError

    def wait_connected(self):
        """Wait until the bot would receive a message. Where the platform dials the bot, dial."""
        raise NotImplementedError

    def say(self, sender, text, group=None, mention=None, id=None):
        """Address the bot, and return the message's id. `mention` is a member to put where the text has `@李四`."""
        raise NotImplementedError

    def drop_link(self):
        """Break the connection, and accept the next."""
        raise NotImplementedError

    def refuse_credentials(self):
        """From now on, and called before the bot starts."""
        raise NotImplementedError

    def limit_next_send(self):
        """Refuse one send as the platform's rate limit does."""
        raise NotImplementedError

    def wait_for(self, words, timeout=20):
        """The first delivered message that holds these words."""
        try:
            return wait_until(lambda: next((m for m in self.delivered if words in m.text), None), timeout)
        except TimeoutError:
            raise TimeoutError(f"no {words!r} in {self.delivered}") from None
