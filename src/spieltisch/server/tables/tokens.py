"""Tokens are 192 random bits, so a plain hash is enough to make a stolen database useless."""

import base64
import hashlib
import hmac
import secrets

_BYTES = 24
_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # None that is mistaken for another.
_ID_LENGTH = 14


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))


def could_be_id(text: str) -> bool:
    return len(text) == _ID_LENGTH and text.isascii() and text.isalnum()


def new_token() -> str:
    return secrets.token_urlsafe(_BYTES)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def successor(token: str, table_id: str) -> str:
    """The token for a rematch. Derived, so that asking twice or on two devices gives the same."""
    digest = hmac.digest(token.encode(), table_id.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:_BYTES]).decode()
