"""Which addresses a user may have the server call. No other can aim it at the host's network."""

from collections.abc import Collection
from contextlib import suppress

import httpx

from spieltisch.engine.errors import N_
from spieltisch.server.errors import Refusal

PUSH_HOSTS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    ".push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
)
WEBHOOK_HOSTS = ("discord.com", ".discord.com", "discordapp.com", "ntfy.sh")
"""A leading dot stands for any name below."""


def checked(address: str, known: Collection[str], listed: Collection[str]) -> httpx.URL:
    """Read by the library that will call it. `listed` are the operator's, each with its port."""
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(address)
        host = url.netloc.decode()  # With its port, unless that is 443.
        is_known = any(host.endswith(each) if each[0] == "." else host == each for each in known)
        if url.scheme == "https" and not url.userinfo and (is_known or host in listed):
            return url
    hosts = ", ".join(dict.fromkeys(host.lstrip(".") for host in [*known, *listed]))
    raise Refusal(
        422, N_("This server sends alerts only with https:// to: %(hosts)s."), hosts=hosts
    )
