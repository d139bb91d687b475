"""Settings, from MOLSCRABBLE_* environment variables."""

import difflib
import os
import re
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, ValidationError

PREFIX = "MOLSCRABBLE_"


class SettingsError(Exception):
    pass


def _web_address(text: str) -> str:
    if not text.startswith(("http://", "https://")):
        raise ValueError("it must start with http:// or https://")
    return text.rstrip("/")


def _database(url: SecretStr) -> SecretStr:
    postgres = (
        r"postgres(?:ql)?(?:\+psycopg)?://(?:[^/@]*@)?(?:[^/:@?]*|\[[^]]+\])(?::[0-9]+)?(?:[/?].*)?"
    )
    if not re.fullmatch(rf"{postgres}|sqlite:///[^:].*", url.get_secret_value()):
        raise ValueError(
            "it must look like postgresql://user:password@host:5432/name or sqlite:///file"
        )
    return url


def _origins(text: str) -> str:
    origins = [origin.strip() for origin in text.split(",")]
    return text if text in ("*", "none") else ",".join(map(_web_address, origins))


def _installed(package: str) -> str:
    if not find_spec(package):
        raise ValueError(f"{package} is not installed here")
    return package


class Settings(BaseModel):
    """The host's settings. docs/operations.md describes each."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    data_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=lambda: user_data_path("molscrabble")
    )
    database_url: Annotated[SecretStr, AfterValidator(_database)] | None = None
    public_url: Annotated[str, AfterValidator(_web_address)] | None = None
    abandoned_days: int = Field(default=90, ge=0)
    finished_days: int = Field(default=0, ge=0)
    class_days: int = Field(default=30, ge=0)
    table_limit: int = Field(default=2000, ge=1)
    guess_limit: int = Field(default=1000, ge=1)
    search_processes: int = Field(default=1, ge=1, le=16)
    warm_up: bool = True
    tile_set: Path | None = None
    organic_tile_set: Path | None = None
    cors_origins: Annotated[str, AfterValidator(_origins)] = "*"
    proxies: int = Field(default=0, ge=0, le=5)
    server: Annotated[Literal["gunicorn", "waitress"], AfterValidator(_installed)] = (
        "waitress" if sys.platform == "win32" else "gunicorn"
    )
    request_timeout: float = Field(default=20, gt=0, le=600)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    pubchem: bool = False
    pubchem_url: Annotated[str, AfterValidator(_web_address)] = "https://pubchem.ncbi.nlm.nih.gov"
    pubchem_timeout: float = Field(default=8, gt=0, le=120)


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    """Returns the settings. Raises SettingsError, naming each wrong or unknown variable."""
    given = {
        name.removeprefix(PREFIX).lower(): value.strip()
        for name, value in environment.items()
        if name.startswith(PREFIX) and value.strip()
    }
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            name, why = str(fault["loc"][0]), fault["msg"].removeprefix("Value error, ")
            if fault["type"] == "extra_forbidden":
                close = difflib.get_close_matches(name, Settings.model_fields, 1)
                why = "there is no such setting" + "".join(
                    f"; is {PREFIX}{c.upper()} meant?" for c in close
                )
            faults.append(f"{PREFIX}{name.upper()}: {why}")
        raise SettingsError("\n".join(faults)) from None
