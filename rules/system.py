"""What the table needs from a game. Each game is one `System`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeVar, cast

from pydantic import BaseModel

from rules.chance import Cup
from rules.combatant import Combatant
from rules.commands import Command, Next
from rules.errors import NotNow, Refusal
from rules.lines import Line
from rules.marks import bold, listed
from rules.names import pick
from rules.play import SharedEvent
from rules.scene import Scene
from rules.stats import Key

T = TypeVar("T")

Topic = Literal[
    "weapon", "spell", "spell target", "item", "recover", "place",
    "ability", "rest", "damage type", "wound", "condition", "wound name", "wound option", "effect option"
]  # fmt: skip


class QuestionKind(list[str]):
    """The ids of the answers that a standing order may give to one kind of question, and how the table treats it."""

    def __init__(
        self,
        answers: Iterable[str] = (),
        *,
        names: Topic | None = None,
        is_defense: bool = False,
        newcomers: bool = False,
    ) -> None:
        super().__init__(answers)
        self.names = names
        """The answers are names of this topic from the sheet or the table's packs, such as a spell to lose."""
        self.is_defense = is_defense
        """`/defend` answers it."""
        self.newcomers = newcomers
        """Someone who joins is offered a standing order for it."""


@dataclass(slots=True)
class Asking:
    """A question without its words, which automatic play has no use for."""

    kind: str
    who: Combatant | None
    options: Collection[str]


@dataclass(frozen=True, slots=True)
class Question:
    """A choice that the rules are waiting for. An option's id is stored in orders and buttons, so it never changes."""

    kind: str
    who: Combatant | None
    """None when it goes to the GM."""
    text: str
    options: Mapping[str, str]
    """Each option's id, and marked text on what it would do."""
    default: str
    label: Callable[[str], str] = field(default=str, compare=False)
    """What people read and type for an id."""
    best_first: Sequence[str] = ()
    """The order in which to show a long list of options."""

    def pick(self, text: str) -> str:
        """Return the id of the option that `text` is the id of, or names."""
        return text if text in self.options else pick(text, {self.label(id_): id_ for id_ in self.options}, "option")

    def hold_up(self) -> NotNow:
        labels = [bold(self.label(id_)) for id_ in self.options]
        choices = listed(labels, "or") if len(labels) <= 5 else "`/status` shows the choices"
        return NotNow(f"{self.who or 'The GM'} has to answer first: {choices}.")


@dataclass(frozen=True, slots=True)
class Offer:
    """A legal command, as a button or a menu option. Labels outside a menu are public."""

    label: str
    command: Command
    main: bool = False
    """Shown first on the turn card."""
    menu: str = ""
    """Puts it away in the private menu of this name."""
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
C = TypeVar("C", bound=Combatant)
E = TypeVar("E")


class System(Protocol[S, H, C, E]):
    """A game, by its state, house rules, sheet and events. Its text is marked, so one view serves players and GMs.

    A small game subclasses it, and takes the defaults. A package that has every member fits it too.
    """

    def __hash__(self) -> int:
        return hash(self.KEY)

    @property
    def KEY(self) -> str: ...
    @property
    def TITLE(self) -> str: ...

    @property
    def HAS_RULES(self) -> bool:
        """Whether it resolves attacks itself, so that autopilot and the simulator have something to play."""
        return False

    @property
    def State(self) -> type[S]: ...
    @property
    def Sheet(self) -> type[C]: ...
    @property
    def HouseRules(self) -> type[H]:
        """Every field has a default and a description. An `Amendable` gives packs sections of the game's own."""

    @property
    def STATS(self) -> Sequence[Key[C]]: ...
    @property
    def HEROES(self) -> Sequence[Template]: ...
    @property
    def MONSTERS(self) -> Sequence[Template]: ...
    @property
    def QUESTIONS(self) -> Mapping[str, QuestionKind]:
        return {}

    @property
    def COMMANDS(self) -> Mapping[str, type[Command]]:
        """The commands that it has, by their slash command, with the commonest actions first."""

    def apply(self, state: S, command: Command, rules: H, cup: Cup) -> Sequence[E]:
        """Change `state` and return the events, or raise a `Refusal`, after which the state must be dropped."""

    def question(self, state: S, rules: H) -> Question | None:
        return None

    def asking(self, state: S, rules: H) -> Asking | None:
        """Return the question without its words. A game that skips the wording simulates faster."""
        question = self.question(state, rules)
        return Asking(question.kind, question.who, question.options) if question else None

    def legal(self, state: S, rules: H) -> list[Offer]:
        """Return the ways to play on while no question is open, `Next` among them. `apply` takes every one."""
        return [Offer("End turn" if state.up() else "Next turn", Next(), main=True)]

    def policy(self, state: S, rules: H, who: C | None, quarry: Collection[int] = ()) -> Command:
        """Autopilot's answer to the open question, else its next command for `who`, who is up.

        It goes for the foes whose ids are in `quarry`, as far as it can.
        """
        return self.forfeit(state, who) if who else Next()

    def forfeit(self, state: S, who: C) -> Command:
        """Return the command that gives up the rest of this turn of `who`."""
        return Next(parts=(who.id,))

    def word(self, events: Sequence[E]) -> list[Line]:
        """Return what there is to tell. A small game says its lines as it goes, and has no events of its own."""
        return [line for event in events if isinstance(event, SharedEvent) for line in event.lines()]

    def label(self, rules: H, id_: str) -> str:
        """Return what people read and type for an answer's id."""
        return id_

    def turn_card(self, state: S, rules: H) -> list[Line]:
        """Return who is up, in a first line that cards use as their heading, then what their glance lacks."""

    def view(self, state: S, rules: H) -> list[Line]:
        """Return the whole fight, for `/status`."""

    def exported(self, state: S, rules: H, who: C) -> dict[str, Any]:
        """Return a combatant's keys in `/gm export`, `conditions` among them."""

    def suggest(self, state: S, topic: Topic, who: C | None, rules: H | None = None) -> Sequence[str]:
        """Names for autocomplete. `who` is given only when the caller may see their sheet."""
        if topic == "condition":
            return [name for each in state.combatants for name in each.things("condition")]
        return self.Sheet.RESTS if topic == "rest" else []

    def manual(self, rules: H) -> dict[str, str]:
        """Return the rules by topic as this table plays them, for `/help`."""


AnySystem = System[Scene[Combatant], BaseModel, Combatant, object]
"""A system as seen from outside the rules, where only what all systems share can be used."""
SomeSystem = System[Any, Any, Any, Any]
"""One system that a caller names, whatever its own types."""


def any_system(system: System[S, H, C, E]) -> AnySystem:
    """Forget a system's own types. That is sound as long as it is handed only what it made, as `Game` sees to."""
    return cast(AnySystem, system)


DO_IT_YOURSELF = "Use `/roll` for dice, and `/counter` for HP and other numbers."


def require_rules(system: SomeSystem) -> None:
    if not system.HAS_RULES:
        raise Refusal(f"This table has no rules to play. {DO_IT_YOURSELF}")
