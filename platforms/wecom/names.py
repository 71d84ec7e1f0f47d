"""What to call a member. WeCom gives only a userid, and encrypts it unless a super administrator made the bot."""

from collections.abc import Mapping

from storage.identity import fallback_name

_LONGEST_ACCOUNT_NAME = 24
"""Nothing but its length marks an encrypted userid."""


def name_of(userid: str, names: Mapping[str, str]) -> str:
    """Colleagues know a plain userid, such as zhangsan, so that one may stand in for a name."""
    name = names.get(userid) or userid
    return fallback_name(userid) if name == userid and len(userid) > _LONGEST_ACCOUNT_NAME else name
