"""What the table needs from a game. Each system's package is one `System`."""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel

from rules.chance import Cup
from rules.commands import Command
from rules.errors import NotNow
from rules.marks import bold, listed
from rules.scene import Combatant, Scene
from rules.stats import Key

T = TypeVar("T")

Topic = Literal[
    "weapon", "spell", "spell target", "item", "recover", "place",
    "ability", "rest", "damage type", "wound", "condition"
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Question:
    """A choice that the rules are waiting for."""

    kind: str
    who: Combatant | None
    """None when it goes to the GM."""
    text: str
    options: Mapping[str, str]
    """Each option's label, and a marked line on what it would do."""
    default: str

    def hold_up(self) -> NotNow:
        choices = listed(map(bold, self.options), "or") if len(self.options) <= 5 else "`/status` shows the choices"
        return NotNow(f"{self.who or 'The GM'} has to answer first: {choices}.")


@dataclass(frozen=True, slots=True)
class Offer:
    """A legal command, as a button or a menu option. Labels outside a menu are public."""

    label: str
    command: Command
    main: bool = False
    """Shown first on the turn card."""
    menu: str = ""
    """Folds it away in the private menu of this name."""
    hint: str = ""
    asks: str = ""
    """A text field of the command that the player fills in first."""


_MOST_PAIRINGS = 400
_MOST_THINGS = 25


def foremost(things: Sequence[T], targets: Sized) -> Sequence[T]:
    """Return the first few weapons, spells or the like, to pair with each of `targets` in a menu or for autopilot.

    No ordinary sheet is cut short. At the limits, every pairing would take seconds, and no menu could show them.
    """
    return things[: min(_MOST_THINGS, _MOST_PAIRINGS // max(len(targets), 1))]


class Template(NamedTuple):
    name: str
    blurb: str
    stats: str


S = TypeVar("S", bound=Scene[Any])
H = TypeVar("H", bound=BaseModel)


class System(Protocol[S, H]):
    """All text that these return is marked (see `rules.marks`), so one view serves players and GMs."""

    @property
    def KEY(self) -> str: ...
    @property
    def TITLE(self) -> str: ...
    @property
    def State(self) -> type[S]: ...
    @property
    def Sheet(self) -> type[Combatant]: ...
    @property
    def HouseRules(self) -> type[H]:
        """Every field has a default and a description."""

    @property
    def STATS(self) -> Sequence[Key[Any]]: ...
    @property
    def HEROES(self) -> Sequence[Template]: ...
    @property
    def MONSTERS(self) -> Sequence[Template]: ...
    @property
    def QUESTIONS(self) -> Mapping[str, Sequence[str]]:
        """Each kind of question, with the answers that a standing order may give."""

    def apply(self, state: S, command: Command, rules: H, cup: Cup) -> Sequence[Any]:
        """Change `state` and return the events, or raise a `Refusal`, after which the state must be dropped."""

    def question(self, state: S, rules: H) -> Question | None: ...

    def legal(self, state: S, rules: H) -> list[Offer]:
        """The ways to play on while no question is open, `Next` among them. `apply` takes every one."""

    def policy(self, state: S, rules: H, who: Any) -> Command:
        """Autopilot's answer to the open question, else its next command for `who`, who is up."""

    def forfeit(self, state: S, who: Any) -> Command:
        """The command that gives up the rest of this turn of `who`."""

    def word(self, events: Sequence[Any]) -> list[str]: ...

    def turn_card(self, state: S, rules: H) -> list[str]:
        """Who is up and what they have left; the first line is the heading."""

    def view(self, state: S, rules: H) -> list[str]:
        """The whole fight, for `/status`."""

    def exported(self, state: S, rules: H, who: Any) -> dict[str, Any]:
        """A combatant's keys in `/gm export`, `conditions` among them."""

    def suggest(self, state: S, topic: Topic, who: Any | None) -> Sequence[str]:
        """Names for autocomplete. `who` is given only when the caller may see their sheet."""

    def manual(self, rules: H) -> dict[str, str]:
        """The rules by topic as this table plays them, for `/help`."""


AnySystem = System[Any, Any]
