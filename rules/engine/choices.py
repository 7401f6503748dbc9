"""What people can choose: the answers to an open question, and the offers of a turn."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from rules.engine.commands import Action, Command
from rules.errors import NotNow
from rules.names import pick
from rules.sheets.combatant import Combatant
from rules.text import Line, Text, Words, bold, dotted, listed

T = TypeVar("T")


class QuestionKind(list[str]):
    """The ids of the answers that a standing order may give to one kind of question, and how the table treats it."""

    def __init__(
        self,
        answers: Iterable[str] = (),
        *,
        names: str | None = None,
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
    text: Words
    options: Mapping[str, Words]
    """Each option's id, and what it would do."""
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
        return NotNow("{} has to answer first: {}.", self.who or "The GM", choices)


class Offer(NamedTuple):
    """A legal command, as a button or a menu option. Labels outside a menu are public."""

    label: str
    command: Command
    main: bool = False
    """Shown first on the turn card."""
    menu: str = ""
    """Puts it away in the private menu of this name."""
    hint: Words = ""
    asks: str = ""
    """A text field of the command that the player fills in first."""
    then: tuple[Action, ...] = ()
    """What the same press goes on to do, once any questions that the command raises are answered."""


class TurnCard(NamedTuple):
    """Who is up, and what a glance at everyone leaves out."""

    when: str
    up: Words = ""
    details: Sequence[Line] = ()

    @property
    def headline(self) -> Text:
        return dotted(self.when, self.up)


def with_weapon(label: str, who: Combatant, weapon: str, *remarks: str) -> str:
    """Return a button's label. It names its weapon if there is a choice, unless that is a foe's secret."""
    said = [weapon, *remarks] if len(who.weapons) > 1 and not who.is_secret else remarks
    return f"{label} ({', '.join(said)})" if said else label


_MOST_PAIRINGS = 400
_MOST_THINGS = 25


def first_few(things: Sequence[T], targets: Sized) -> Sequence[T]:
    """Return the first few weapons, spells or the like, to pair with each of `targets` in a menu or for autopilot.

    No ordinary sheet is cut short. At the limits, every pairing would take seconds, and no menu could show them.
    """
    return things[: min(_MOST_THINGS, _MOST_PAIRINGS // max(len(targets), 1))]
