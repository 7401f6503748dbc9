"""A 24-System combatant."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field, model_validator

from rules.data import data, if_any, limited
from rules.errors import OverLimit, Refusal
from rules.games.twenty_four.model.body import DEAD_AT, DYING_AT, LIMBS, MOST_FOOTING, PARTS, UNCONSCIOUS_AT, Part
from rules.games.twenty_four.model.gear import ARMOR, Weapon, Weight
from rules.games.twenty_four.model.roll import SKILLS, TOP_RANK, Skill
from rules.games.twenty_four.model.terrain import Range, Spot
from rules.games.twenty_four.model.tokens import CANNOT_RESPOND, INTENTS, TOKENS, Token
from rules.names import fold, pick, tidy
from rules.sheets.combatant import Combatant, Status
from rules.sheets.items import Item
from rules.sheets.stats import MOST, MOST_OF_A_KIND, quoted, without_adjustment
from rules.text import Gauge, Words, bold, dotted, listed, typed

Axis = Literal["stamina", "footing", "arms", "head", "core", "response"]
Rank = Annotated[int, Field(ge=0, le=TOP_RANK)]
Count = Annotated[int, Field(ge=0, le=MOST)]


@data
class Sheet(Combatant):
    INJURY = "a new wound on any part"
    RESTS = ("breather", "night")
    RESERVES = ("stamina",)
    HARM = ("wounds", "tokens")

    ranks: dict[Skill, Rank] = limited(dict.fromkeys(SKILLS.values(), 0), min_length=len(SKILLS))
    stamina: Count = 8
    max_stamina: int = limited(8, ge=1, le=MOST)
    armor: Weight = "none"
    integrity: Count = 0
    footing: int = limited(MOST_FOOTING, ge=0, le=MOST_FOOTING)
    wounds: dict[Part, Count] = limited(dict.fromkeys(PARTS, 0), min_length=len(PARTS))
    weapons: list[Weapon] = limited([], max_length=MOST_OF_A_KIND)
    items: list[Item] = if_any([], max_length=MOST_OF_A_KIND)
    last_weapon: str | None = None
    tags: dict[str, Count] = limited({}, max_length=MOST_OF_A_KIND)
    """How many times each is held."""
    tokens: list[Token] = []
    spot: Spot = "open"
    advances: int = if_any(0, ge=0, le=MOST)
    """The ranks that levels have raised."""
    objective: Count = limited(0, exclude=True)
    """Carries the side's progress, which the state keeps, through the writing of a stats line."""

    @model_validator(mode="after")
    def _fits_its_tracks(self) -> "Sheet":
        if self.stamina > self.max_stamina or any(self.wounds[part] > track.most for part, track in PARTS.items()):
            raise ValueError("stamina or wounds are above their maximum")
        return self

    # Collapse

    @property
    def collapse(self) -> Axis | None:
        """The axis on which they are out."""
        wounds = self.wounds
        if wounds["core"] >= DYING_AT:
            return "core"
        if wounds["head"] >= UNCONSCIOUS_AT:
            return "head"
        if wounds["left arm"] and self.hampered("left arm") and self.hampered("right arm"):
            return "arms"
        if not self.stamina:
            return "stamina"
        if not self.footing:
            return "footing"
        return "response" if self.tokens and any(token.name in CANNOT_RESPOND for token in self.tokens) else None

    @property
    def active(self) -> bool:
        return self.collapse is None

    @property
    def status(self) -> Status:
        if self.active:
            return "active"
        return "dead" if self.wounds["core"] >= DEAD_AT else "down"

    @property
    def fate(self) -> str:
        return next(filter(self.has, ("fled", "yielded")), "down") if self.status == "down" else self.status

    @property
    def plight(self) -> str:
        """Their fate, in words that can follow "is"."""
        return self.status if self.fate == self.status else "out of the fight"

    @property
    def vitality(self) -> int:
        return self.stamina

    @property
    def injuries(self) -> int:
        return sum(self.wounds.values())

    @property
    def whereabouts(self) -> str | None:
        return None if self.spot == "open" else self.spot

    def hampered(self, part: Part) -> bool:
        """Return whether a limb is disabled, the head wounded or the core failing."""
        return self.wounds[part] >= PARTS[part].hampers_at

    @property
    def rooted(self) -> bool:
        """Whether Close and Withdraw are beyond them for more than one action."""
        return self.hampered("legs") or self.has("pinned")

    @property
    def can_flee(self) -> bool:
        return not (self.rooted or self.has("no escape"))

    # Gear

    @property
    def mitigation(self) -> int:
        return ARMOR[self.armor].mitigation if self.integrity else 0

    @property
    def weapon(self) -> Weapon | None:
        """What Stress gear and Break weapon reach: a stressed weapon, else the last used, else the first."""
        whole = [weapon for weapon in self.weapons if weapon.wear != "broken"]
        return min(whole, key=lambda weapon: (not weapon.wear, weapon.name != self.last_weapon), default=None)

    def why_not_wield(self, weapon: Weapon, at: Range) -> str | None:
        if weapon.wear == "broken":
            return "it is broken"
        if not self.can_use("weapon", weapon.name):
            return "what it uses has run out"
        if weapon.ranged != (at == "separated"):
            return "a ranged weapon is for Separated" if weapon.ranged else "it does not reach at Separated"
        if weapon.two_handed and at == "grapple":
            return "a Grapple leaves no room for a two-handed weapon"
        if weapon.two_handed and (self.hampered("left arm") or self.hampered("right arm")):
            return "it takes two arms, and one is disabled"
        return None

    def weapons_at(self, at: Range) -> list[Weapon]:
        return [weapon for weapon in self.weapons if not self.why_not_wield(weapon, at)]

    # Tokens

    def held(self, name: str, other: Combatant | None = None) -> list[Token]:
        if not self.tokens:
            return []
        return [token for token in self.tokens if token.name == name and (other is None or token.other == other.id)]

    def has(self, name: str) -> bool:
        return bool(self.tokens and self.held(name))

    def shed(self, name: str, other: Combatant | None = None) -> list[Token]:
        """Take away and return the tokens of this name: all of them, or those that name `other`."""
        if gone := self.held(name, other):
            self.tokens = [token for token in self.tokens if token not in gone]
            if not self.has(name):
                self.timers.pop(name, None)
        return gone

    @property
    def conditions(self) -> list[str]:
        stressed = ["gear stressed"] if any(weapon.wear == "stressed" for weapon in self.weapons) else []
        return [*dict.fromkeys(token.name for token in self.tokens), *stressed]

    # As others see it

    @property
    def is_secret(self) -> bool:
        return super(Sheet, self).is_secret and not self.has("revealed")

    @property
    def health(self) -> str:
        """How a player sees a foe."""
        if not self.active:
            return self.fate
        if any(self.wounds.values()):
            return "wounded"
        return Gauge(self.stamina, self.max_stamina, "stamina").health

    def axes(self) -> list[Words | Gauge]:
        """Return how they stand on each axis. Of a foe, players see a word and any disabled limbs."""
        if self.status == "dead":
            return ["dead"]
        limbs = [f"{limb} {PARTS[limb].stage(self.wounds[limb])}" for limb in LIMBS.values() if self.hampered(limb)]
        stamina = self.gauge(self.stamina, self.max_stamina, "stamina", " · ".join([self.health, *limbs]))
        armor = f"{self.armor} armor {self.integrity}/{ARMOR[self.armor].integrity}" if self.armor != "none" else ""
        wounds = [f"{part} {count} ({PARTS[part].stage(count)})" for part, count in self.wounds.items() if count]
        down = "" if self.active else self.gm_only(self.fate)
        return [down, stamina, self.gm_only(dotted(f"footing {self.footing}", armor, *wounds))]

    def vitals(self) -> Words:
        return dotted(*self.axes())

    def glance(self) -> list[Words | Gauge]:
        conditions = [name for name in self.conditions if name not in CANNOT_RESPOND]
        return [*self.axes(), typed(", ".join(conditions)) if conditions else ""]

    @property
    def levels(self) -> int:
        return self.advances + 1

    def game_numbers(self) -> dict[str, int]:
        reserves = {"stamina": self.stamina, "integrity": self.integrity, "footing": self.footing}
        return {str(skill): rank for skill, rank in self.ranks.items()} | reserves

    def game_stats(self) -> dict[str, str]:
        """Tokens that name another combatant belong to the fight, and are left out."""
        stats = {str(skill): f"{rank}" for skill, rank in self.ranks.items() if rank}
        stats["stamina"] = (
            f"{self.stamina}/{self.max_stamina}" if self.stamina < self.max_stamina else f"{self.stamina}"
        )
        if self.armor != "none":
            stats |= {"armor": self.armor, "integrity": f"{self.integrity}"}
        if self.advances:
            stats["advances"] = f"{self.advances}"
        if self.footing < MOST_FOOTING:
            stats["footing"] = f"{self.footing}"
        stats |= {part: f"{count}" for part, count in self.wounds.items() if count}
        stats |= {f"weapon {weapon.name}": weapon.details for weapon in self.weapons}
        stats |= {f"item {item.name}": item.details for item in self.items}
        stats |= {f"tag {quoted(name)}": _times(count) for name, count in self.tags.items()}
        if self.spot != "open":
            stats["spot"] = self.spot
        own = Counter(f"{token.name} {token.choice or ''}".strip() for token in self.tokens if token.other is None)
        return stats | {f"condition {quoted(name)}": _times(count) for name, count in own.items()}


def read_token(text: str) -> Token:
    """Return a token of the rules that names nobody else, in any case, or free text as typed."""
    name = fold(text)
    first, _, intent = name.partition(" ")
    if first == "controlled":
        if not intent:
            raise Refusal(f"Name the forbidden intent too, as in `controlled harm`: {listed(INTENTS, 'or')}.")
        return Token(name=first, choice=pick(intent, INTENTS, "intent"))
    if name in TOKENS and (link := TOKENS[name].link):
        raise Refusal("{} names another combatant: give `/gm condition` the name `{} {} NAME`.", bold(name), name, link)
    return Token(name=name if name in TOKENS else tidy(without_adjustment(text), "A condition"))


def check_room(sheet: Sheet, more: int = 1) -> None:
    if len(sheet.tokens) + more > MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} conditions at most.")


def _times(count: int) -> str:
    return f"x{count}" if count > 1 else ""
