"""config.toml and the environment, validated."""

import os
import tomllib
from datetime import datetime, time
from pathlib import Path
from typing import Annotated, Any, Self

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from engine.core.clock import NEW_YORK, wall_clock
from engine.core.errors import InputError

TOKEN_VARIABLE = "DISCORD_TOKEN"


def _in_new_york_unless_zoned(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=NEW_YORK)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Sources(Section):
    releases: str = "https://github.com/sportsdataverse/sportsdataverse-data/releases/download/"
    first_season: int = Field(default=2015, ge=2002, le=2100)
    espn: bool = True
    espn_url: str = "https://site.api.espn.com/apis/site/v2/sports/basketball/nba/"
    sleeper_url: str = "https://api.sleeper.app/v1/"
    espn_fantasy_url: str = "https://lm-api-reads.fantasy.espn.com/apis/v3/games/fba/"
    fantrax_adp: bool = True
    fantrax_url: str = "https://www.fantrax.com/fxea/general/"
    timeout_seconds: float = Field(default=20, gt=0, le=600)


class Schedule(Section):
    retrain: bool = True
    retrain_at: time = time(5, 30)
    news_minutes: int = Field(default=10, ge=2, le=240)


class Shards(Section):
    count: int | None = Field(default=None, ge=1)
    ids: list[int] | None = None

    @property
    def heartbeat(self) -> str:
        """The job record in which this process shows that it is alive."""
        return "-".join(["heartbeat", *map(str, self.ids or ())])

    @model_validator(mode="after")
    def _ids_fit_count(self) -> Self:
        if self.ids is not None and not (self.ids and set(self.ids) <= set(range(self.count or 0))):
            raise ValueError("ids needs a count, and each id must be from 0 to one less than it")
        return self


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SIXTHMAN_", env_nested_delimiter="__", env_ignore_empty=True, extra="forbid", frozen=True
    )

    data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_data_path("sixthman")
    )
    offline: bool = False
    now: Annotated[datetime, AfterValidator(_in_new_york_unless_zoned)] | None = None
    database_url: SecretStr | None = None
    secret_key: SecretStr | None = Field(default=None, min_length=20)
    shards: Shards = Shards()
    sources: Sources = Sources()
    schedule: Schedule = Schedule()

    @property
    def secrets(self) -> list[str]:
        return [secret.get_secret_value() for secret in (self.database_url, self.secret_key) if secret]

    def clock(self) -> datetime:
        return self.now or wall_clock()


class _EnvironmentFirst(Settings):
    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_settings() -> Settings:
    """Read the file that SIXTHMAN_CONFIG names, or ./config.toml if there is one. The environment overrides it."""
    named = os.environ.get("SIXTHMAN_CONFIG")
    path = Path(named or "config.toml")
    written = _read_toml(path) if named or path.exists() else {}
    if any("token" in key.lower() for key in written):
        raise InputError(f"Take the token out of {path}: it is read only from the {TOKEN_VARIABLE} variable.")
    if "secret_key" in written:
        raise InputError(f"Take secret_key out of {path}: it is read only from the SIXTHMAN_SECRET_KEY variable.")
    try:
        return _EnvironmentFirst(**written)
    except SettingsError as error:
        raise InputError(f"A SIXTHMAN_ variable is wrong: {error}.") from None
    except ValidationError as error:
        first_error = error.errors()[0]
        parts = [str(part) for part in first_error["loc"]]
        cause = "there is no such setting" if first_error["type"] == "extra_forbidden" else first_error["msg"]
        variable = "SIXTHMAN_" + "__".join(parts).upper()
        raise InputError(f"The setting {'.'.join(parts)} ({path} or {variable}) is wrong: {cause}.") from None


def read_token() -> str:
    if token := os.environ.get(TOKEN_VARIABLE, "").strip():
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise InputError(f"{TOKEN_VARIABLE} has a space or an odd character in it. Paste the token alone.")
        return token
    raise InputError(f"Set {TOKEN_VARIABLE} to your bot's token. The README says how to create one.")


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {error}") from None
