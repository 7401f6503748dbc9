"""Guided creation. Its buttons carry the whole draft, so nothing is stored until the sheet is accepted."""

from dataclasses import dataclass, replace
from typing import Self

from bot.features.characters import seating, sheets
from bot.render.controls import PER_MENU, Button, Card, Menu, Option, Row, button_rows, control_id, key, menu_rows
from bot.session.context import Context
from bot.session.referee import Referee
from bot.table.games import GAMES
from bot.views.sheet_cards import show
from rules.campaign.careers import SCORE_DICE, Choice, Creation, Step
from rules.dice import working
from rules.errors import Refusal
from rules.game import AnyGame
from rules.sheets.combatant import Combatant
from rules.text import Text, Words, bold, heading, joined, mention, note, roll_line, story, typed

_MOST_BUTTONS, _MOST_CHOICES = 10, 4 * PER_MENU
_CHANGED = "This table's packs have changed since that was shown. `/character create` starts again."


@dataclass(frozen=True)
class Draft:
    game: AnyGame
    name: str
    scores: tuple[int, ...] = ()
    picks: tuple[int, ...] = ()
    """The place of the choice at each step so far."""

    @classmethod
    def read(cls, id_: str, chosen: str = "") -> Self:
        """Read a control's id. A menu's choice is one more pick."""
        ids, _, name = id_.partition("#")
        _, game, scores, picks, _ = ids.split(":")
        return cls(GAMES[game], name, tuple(int(each, 36) for each in scores), tuple(bytes.fromhex(picks + chosen)))

    def id(self, handler: str, more: object = "") -> str:
        """Return a control's id, of up to 100 characters. The name comes last, where it can hold any character."""
        scores = "".join("0123456789abcdefghi"[score] for score in self.scores)
        return f"{control_id(handler, self.game.KEY, scores, bytes(self.picks).hex(), more)}#{self.name}"

    @property
    def creation(self) -> Creation:
        assert self.game.CREATION
        return self.game.CREATION


def card(context: Context, draft: Draft) -> Card:
    """Return the next step, or the sheet once all are taken."""
    if not draft.scores:
        return _abilities(draft)
    steps = _steps(context, draft)
    back = replace(draft, picks=draft.picks[:-1]) if draft.picks else replace(draft, scores=())
    ways_out = [Button("Back", back.id("new", "b")), Button("Use the form", draft.id("new_form"))]
    if len(draft.picks) == len(steps):
        stats = _stats(context, draft)
        accept = Button("Accept", draft.id("made", key(stats)[:4]), "success")
        after = note("Afterwards `/buy` gets more gear, and `/character edit` changes anything.")
        return Card([*show(_sheet(context, draft, stats)), "", after], [[accept, *ways_out]])
    step = steps[len(draft.picks)]
    lines: list[Words] = [_heading(draft, step.title), step.line]
    rows: list[Row]
    if len(step.choices) <= _MOST_BUTTONS:
        lines += [Text("- {}: {}", bold(each.name), typed(each.blurb)) for each in step.choices]
        ids = [replace(draft, picks=(*draft.picks, place)).id("new") for place in range(len(step.choices))]
        rows = button_rows([Button(each.name, id_, "primary") for each, id_ in zip(step.choices, ids, strict=True)])
    else:
        options = [Option(each.name, f"{place:02x}", each.blurb) for place, each in enumerate(step.choices)]
        menus = menu_rows("Choose…", "", options)
        rows = [menu._replace(id=draft.id("new", place)) for place, menu in enumerate(menus) if isinstance(menu, Menu)]
    return Card(lines, [*rows, ways_out])


def roll(referee: Referee, draft: Draft) -> None:
    """Roll the scores where the table sees them, and go on in private."""
    creation = draft.creation
    rolls = sorted(creation.roll(referee.cup.held_by(None)), key=lambda each: -each.total)
    scores = joined([f"**{each.total}** ({creation.shown(each.total)})" for each in rolls])
    referee.tell(
        story("🎲 {} rolls scores for {}: {}", mention(referee.user), bold(draft.name), scores),
        roll_line(joined([working(each) for each in rolls], " · ")),
    )
    next_ = card(referee, replace(draft, scores=tuple(each.total for each in rolls), picks=()))
    referee.whisper_after(*next_.lines, rows=next_.rows)


async def accept(referee: Referee, draft: Draft, seen: str) -> None:
    stats = _stats(referee, draft)
    if key(stats)[:4] != seen:
        raise Refusal(_CHANGED)
    await seating.create_from(referee, draft.game, _sheet(referee, draft, stats))


def form_text(context: Context, draft: Draft) -> str:
    """Return what the form starts with: the finished sheet, or else an example."""
    if draft.scores and len(draft.picks) == len(_steps(context, draft)):
        return sheets.form_text(_sheet(context, draft, _stats(context, draft)))
    return draft.game.HEROES[0].stats.replace(", ", "\n")


def _abilities(draft: Draft) -> Card:
    creation = draft.creation
    standard = ", ".join(map(creation.shown, creation.standard))
    lines: list[Words] = [
        _heading(draft, "Your scores"),
        f"Next you choose which {creation.noun} gets your best. {creation.rule}",
        f"- **Roll**: the best three of four dice (`{SCORE_DICE}`) for each, where the table sees them",
        f"- **Standard set**: {standard}",
    ]
    buttons = [
        Button("Roll", draft.id("new_roll"), "primary"),
        Button("Standard set", replace(draft, scores=tuple(creation.standard)).id("new"), "primary"),
        Button("Use the form", draft.id("new_form")),
    ]
    return Card(lines, [buttons])


def _heading(draft: Draft, title: str) -> Words:
    number, steps = len(draft.picks) + 2 if draft.scores else 1, len(draft.creation.gear) + 4
    return heading("{}, {} of {}: {}", typed(draft.name), number, steps, title)


def _steps(context: Context, draft: Draft) -> list[Step]:
    kits = [Choice(each.name, each.blurb, each.stats) for each in context.table.homebrew_of(draft.game).kits]
    return draft.creation.steps(draft.scores, draft.picks, kits[:_MOST_CHOICES])


def _stats(context: Context, draft: Draft) -> str:
    taken = list(zip(_steps(context, draft), draft.picks, strict=True))
    if any(place >= len(step.choices) for step, place in taken):
        raise Refusal(_CHANGED)
    return draft.creation.stats(draft.scores, [step.choices[place] for step, place in taken])


def _sheet(context: Context, draft: Draft, stats: str) -> Combatant:
    return sheets.new_sheet(draft.game, draft.name, stats, rules=context.table.rules_of(draft.game))
