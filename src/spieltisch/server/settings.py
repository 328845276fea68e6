"""How a server is set up. Each setting is also an environment variable: `SPIELTISCH_PORT`."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from spieltisch.bots import BUILT_IN

PREFIX = "SPIELTISCH_"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("spieltisch", appauthor=False))
    database: str | None = Field(None, repr=False)
    """A URL. Without one, tables are kept with SQLite in the data folder."""
    public_url: str | None = None
    """Where players reach a server that stands behind a proxy."""
    trusted_proxies: str = "127.0.0.1,::1"
    """Whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed."""
    metrics_token: str | None = Field(None, repr=False)
    """Without one, only this machine may read the metrics."""
    browser: bool = True
    rate_limit: bool = True
    components: Path | None = None
    bots: dict[str, str] = {}
    """Bots offered beside the built-in ones: a name for each `module:Class`."""
    bot_workers: int | None = Field(None, ge=1)
    """How many bots think at once. By default, one for each processor, from two to eight."""
    bot_seconds: float = Field(60, gt=0)
    """A bot that thinks for longer is replaced."""
    pass_seconds: float = Field(1.6, ge=0)
    """The median delay of an automatic pass."""
    idle_seconds: float = Field(300, ge=0)
    """A table that nobody has looked at for this long leaves memory."""
    max_tables: int = Field(50_000, ge=1)
    """Unfinished ones."""
    max_connections: int = Field(5_000, ge=1)

    @field_validator("bots")
    @classmethod
    def _check_bots(cls, bots: dict[str, str]) -> dict[str, str]:
        for name, target in bots.items():
            if name in ("human", "open", *BUILT_IN):
                raise ValueError(f"the name {name} is taken")
            if not re.fullmatch(r"[\w-]{1,40}", name) or ":" not in target:
                raise ValueError("write a bot as NAME=module:Class")
        return bots

    @field_validator("public_url")
    @classmethod
    def _check_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise ValueError("write it like https://games.example.org, with no path")
        return f"{parts.scheme}://{parts.netloc.lower()}"

    @property
    def offered_bots(self) -> dict[str, str]:
        """For each name that a request may use, what `make_bot` gets."""
        return {name: name for name in BUILT_IN} | self.bots


def read_settings(**flags: Any) -> Settings:
    """Flags that are not `None` outrank the environment. Raises a one-line `ValueError`."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name, cause = str(first["loc"][0]), first["msg"].removeprefix("Value error, ")
        raise ValueError(f"Wrong setting {name} ({PREFIX}{name.upper()}): {cause}.") from None
