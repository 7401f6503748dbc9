"""Tokens: what each does, and how long it lasts."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.data import frozen_data
from rules.names import LONGEST_NAME

Intent = Literal["harm", "position", "control", "tempo", "read"]
INTENTS: dict[str, Intent] = {intent: intent for intent in get_args(Intent)}


@frozen_data
class Token:
    """A token of the rules, or a GM's free-text condition."""

    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
    other: int | None = None
    """Who provoked or holds the lane; for `advantaged` and `insight`, who it is held against."""
    choice: Intent | Literal["Leverage", "Pressure"] | None = None
    """The intent that `controlled` forbids, or what `advantaged` gives."""


@dataclass(frozen=True)
class Rule:
    effect: str
    next_action: bool = False
    """Spent by the holder's next action, or by a turn passed."""
    stacks: bool = False
    link: str = ""
    """The word that joins it to the other combatant's name."""


TOKENS: dict[str, Rule] = {
    "advantaged": Rule("Advantaged Position, until the other reorients or the range changes", link="over"),
    "path denied": Rule("no Close or Withdraw on their next action", next_action=True),
    "lane held": Rule("their next action can Close with nobody else", next_action=True, link="by"),
    "pressured": Rule("1 Pressure on their next action", next_action=True, stacks=True),
    "disoriented": Rule("no Leverage on their next action", next_action=True),
    "laboring": Rule("their next action costs 1 stamina", next_action=True, stacks=True),
    "gear stressed": Rule("stressed again, the weapon breaks"),
    "weak point": Rule("a detail of the fiction, for the GM to honor"),
    "revealed": Rule("their numbers are shown to all"),
    "predictable": Rule("no parry in the next DC against them"),
    "open": Rule("1 Leverage for the next action against them", stacks=True),
    "no escape": Rule("they cannot flee this fight"),
    "provoked": Rule("their next action must target whoever provoked them", next_action=True, link="by"),
    "controlled": Rule("their next action cannot be that intent", next_action=True),
    "insight": Rule("1 Leverage on their next action against the one they read", link="into"),
    "pinned": Rule("no Close or Withdraw, and 1 Pressure, until they Reorient"),
    "prone": Rule("1 Pressure, and melee Harm on them has 1 Leverage, until they Reorient"),
    "down": Rule("out of the fight, by the GM's word"),
    "yielded": Rule("out of the fight"),
    "fled": Rule("out of the fight"),
}

NEXT_ACTION = frozenset(name for name, rule in TOKENS.items() if rule.next_action)
CANNOT_RESPOND = frozenset({"down", "yielded", "fled"})
