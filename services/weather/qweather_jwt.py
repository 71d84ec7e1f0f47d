"""QWeather's signed tokens, which replace its API keys."""

import base64
import re
import time
from typing import TYPE_CHECKING

from pydantic import Field, SecretStr, field_validator

from services.section import Section

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

_HOUR_S = 3600
_CLOCK_SLACK_S = 600


class JwtSettings(Section):
    developer_id: str = ""
    project_id: str = Field(min_length=1)
    credential_id: str = Field(min_length=1)
    private_key: SecretStr

    @field_validator("private_key")
    @classmethod
    def _can_sign(cls, key: SecretStr) -> SecretStr:
        _signing_key(key)
        return key

    def token(self) -> str:
        """It stays the same within an hour, since a new one would miss the cache of answers."""
        import jwt

        # QWeather checks it against the real time, which the bot's clock is not in a replay.
        hour = int(time.time()) // _HOUR_S * _HOUR_S
        claims = {
            **({"iss": self.developer_id} if self.developer_id else {}),
            "sub": self.project_id,
            "iat": hour - _CLOCK_SLACK_S,
            "exp": hour + _HOUR_S + _CLOCK_SLACK_S,
        }
        return jwt.encode(claims, _signing_key(self.private_key), "EdDSA", {"kid": self.credential_id})


def _signing_key(pem: SecretStr) -> "Ed25519PrivateKey":
    """From a PEM file's text, or from its middle line alone, which fits in an environment variable."""
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import load_der_private_key

    try:
        key = load_der_private_key(base64.b64decode(re.sub("-+[A-Z ]+-+", "", pem.get_secret_value())), None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise ValueError("must be the text of an Ed25519 private key in PEM, with no password")
    return key
