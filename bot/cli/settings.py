"""The host's settings, from the environment or a `.env` file."""

import re
import sys
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, DotEnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from bot.files import decode
from rules.errors import Refusal

_QUOTED_PATH = re.compile(r"""(?im)^(\s*(?:export\s+)?ENDROUND_(?:DATABASE|BACKUPS)\s*=\s*)(["'])(.*?)\2""")


class _DotEnv(DotEnvSettingsSource):
    """Windows quotes a path when it is copied, and inside quotes the `\\n` of `C:\\new` would be a line break."""

    def _read_env_file(self, file_path: Path) -> Mapping[str, str | None]:
        text = StringIO(decode(file_path.read_bytes()), newline=None).read()
        text = _QUOTED_PATH.sub(_with_backslashes_kept, text)
        return {name.lower(): value for name, value in dotenv_values(stream=StringIO(text)).items() if value}


def _with_backslashes_kept(setting: re.Match[str]) -> str:
    name, quote, path = setting.groups()
    escaped_already = "\\" not in path.replace("\\\\", "")
    return name + quote + (path if escaped_already else path.replace("\\", "\\\\")) + quote


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = None
    endround_database: Path = Field(default_factory=lambda: user_data_path("endround", appauthor=False) / "endround.db")
    endround_backups: Path | None = None
    endround_backups_kept: int = Field(default=7, ge=0)
    endround_read_posts: bool = False

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # `.env` is named only here, or the default source would read it too, as UTF-8.
        return init_settings, env_settings, _DotEnv(settings_cls, env_file=".env")

    @field_validator("endround_database", "endround_backups")
    @classmethod
    def _expand(cls, path: Path | None) -> Path | None:
        try:
            return path and path.expanduser()
        except RuntimeError:
            raise ValueError("it names a home folder that does not exist") from None

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip() if self.discord_token else ""

    @property
    def backup_folder(self) -> Path:
        return self.endround_backups or self.endround_database.parent / "backups"


def read_settings() -> Settings:
    """Exits with one line if they can't be read. It quotes no value, since that could be the token."""
    try:
        settings = Settings()
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        sys.exit(f"{str(problem['loc'][0]).upper()} can't be used: {problem['msg'].removeprefix('Value error, ')}.")
    except OSError as error:
        sys.exit(f".env can't be read: {error.strerror}.")
    except Refusal:
        sys.exit(".env can't be read as text. Save it as UTF-8.")
    if not (settings.token.isascii() and settings.token.isprintable()):
        sys.exit("DISCORD_TOKEN has characters that no token has. Copy it again from the developer portal.")
    return settings
