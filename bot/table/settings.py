"""A table's settings and house rules: what they are, and how typed values are read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field, ValidationError, field_validator

from rules.campaign.careers import read_thresholds
from rules.campaign.durations import read_duration, show_duration
from rules.errors import Refusal
from rules.game import AnyGame
from rules.names import fold, pick, pick_name
from rules.sheets.stats import Entry, read_number
from rules.text import Text, Words, bold

Pace = Literal["live", "play-by-post"]

MINUTE, HOUR, DAY = 60, 3_600, 86_400
_DURATIONS = {"deadline": ["12h", "24h", "2 days"], "question_deadline": ["2h", "6h", "12h"]}
"""The settings that are a length of time, with examples."""

PACES: dict[Pace, dict[str, Any]] = {
    "live": {"pace": "live", "auto_advance": False, "deadline": None, "question_deadline": None, "hand_rolls": True},
    "play-by-post": {"pace": "play-by-post", "auto_advance": True, "deadline": DAY, "hand_rolls": False},
}


class TableSettings(BaseModel):
    pace: Pace = Field("live", description="Sets auto_advance, deadline and hand_rolls at once")
    auto_advance: bool = Field(False, description="The next turn starts by itself once this one is spent")
    deadline: int | None = Field(None, ge=MINUTE, le=90 * DAY, description="How long a turn or question waits")
    question_deadline: int | None = Field(
        None, ge=MINUTE, le=90 * DAY, description="How long a question waits; with none, as long as `deadline`"
    )
    hand_rolls: bool = Field(True, description="Players may give their own physical dice with `rolled`")
    reveal_foes: bool = Field(False, description="Players see foes' numbers")
    style: Literal["cards", "plain"] = Field("cards", description="plain is text alone, which suits screen readers")
    newcomers: bool = Field(True, description="Players may bring a new character into a fight that is under way")
    level_xp: str | None = Field(None, description="The XP for level 2, 3 and on, such as 1000, 3000, 6000")
    read_posts: bool = Field(False, description="Every post here has its [[dice]] rolled, with no mention of the bot")

    @field_validator("level_xp")
    @classmethod
    def _is_readable(cls, text: str | None) -> str | None:
        try:
            return text and ", ".join(map(str, read_thresholds(text)))
        except Refusal as refusal:
            raise ValueError(refusal) from None


@dataclass(frozen=True)
class Setting:
    name: str
    model: type[BaseModel]

    @property
    def description(self) -> str:
        return self.model.model_fields[self.name].description or ""

    @property
    def default(self) -> Any:
        return self.model.model_fields[self.name].default

    def examples(self) -> list[str]:
        if self.name in _DURATIONS:
            return [*_DURATIONS[self.name], "none"]
        if self.name == "level_xp":
            return ["1000", "1000, 3000, 6000", "none"]
        if self._types == (bool,):
            return ["yes", "no"]
        words = [each for each in self._types if isinstance(each, str)]
        return words or list(dict.fromkeys([self.show(self.default), *(["none"] if type(None) in self._types else [])]))

    def show(self, value: Any) -> str:
        if value is None or isinstance(value, bool):
            return {None: "none", True: "yes", False: "no"}[value]
        return show_duration(value) if self.name in _DURATIONS else str(value)

    def value(self, stored: Mapping[str, Any]) -> Any:
        return stored.get(self.name, self.default)

    def read(self, text: str) -> Any:
        try:
            return getattr(self.model.model_validate({self.name: self._parse(fold(text))}), self.name)
        except ValidationError as error:
            [(kind, bound)] = error.errors()[0].get("ctx", {}).items()
            why: Words = f"It must be at {'least' if kind.startswith('g') else 'most'} {self.show(bound)}."
        except Refusal as refusal:
            why = Text(refusal)
        raise Refusal("`{}` can't be {}. {}", self.name, bold(text), why)

    @property
    def _types(self) -> tuple[Any, ...]:
        annotation = self.model.model_fields[self.name].annotation
        return get_args(annotation) or (annotation,)

    def _parse(self, text: str) -> Any:
        if text == "default":
            return self.default
        if type(None) in self._types and text in ("none", "no", "off", "never"):
            return None
        if self.name in _DURATIONS:
            return read_duration(text)
        if self.name == "level_xp":
            return read_thresholds(text) and text
        if self._types == (bool,):
            return Entry("=", text, set()).flag()
        return read_number(text) if int in self._types else pick_name(text.replace(" ", "-"), self._types, "value")


def settings_of(game: AnyGame) -> dict[str, Setting]:
    models = (TableSettings, game.HouseRules)
    return {name: Setting(name, model) for model in models for name in model.model_fields}


def find_setting(game: AnyGame, text: str) -> Setting:
    return pick(re.sub("[ -]", "_", text.strip()), settings_of(game), f"{game.TITLE} setting")
