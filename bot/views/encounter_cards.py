"""The card that opens and tracks an encounter, and its menus."""

from collections.abc import Iterable, Sequence

from bot.render.controls import PER_MENU, ROWS, Button, Card, Colour, Option, Row, key, menu_rows
from bot.table import Table
from bot.views import glance
from bot.views.cards import picture_button, start_button
from rules.errors import Refusal
from rules.game import Template
from rules.names import fold
from rules.text import Text, Words, dotted, joined, mention, note, title, typed

OWN_FOES = "own"
"""The choice in the foe menu that opens the GM's private one."""


def encounter(table: Table) -> Card:
    """Return the card that opens an encounter, and that then tracks it."""
    state, game = table.state, table.game
    if state.encounter is None:
        return Card([f"🏁 This {game.TITLE} encounter is over. `/encounter log` tells the story."])
    lead = dotted(game.TITLE, table.options.pace, Text("GM {}", joined(map(mention, sorted(table.gms)), " ")))
    lines: list[Words] = [title("⚔️ {}", typed(state.encounter or "A new encounter"))]
    join, roster = Button("Join", "join", "success"), glance.with_bars(table, table.view())
    if state.fighting:
        question = table.question
        lines.append(dotted(Text("**{}**", table.turn_card().headline), question.text if question else ""))
        return Card([*lines, *roster], [[join, Button("Status", "status"), *picture_button(table)]], Colour.GM, lead)
    lines += [
        *roster,
        "",
        "**Players:** Join with your own character, or pick a ready-made one.",
        "**GM:** add foes here or with `/npc add`, then start the fight.",
    ]
    rows = [*ready_made(table), *_monsters(table), [join, start_button(table), *picture_button(table)]]
    return Card(lines, rows, Colour.GM, lead)


def ready_made(table: Table) -> list[Row]:
    heroes = [Option(each.name, key(each.name), each.blurb) for each in table.homebrew.heroes[:PER_MENU]]
    return menu_rows("Play a ready-made character…", "hero", heroes)


def template_for(chosen: str, templates: Iterable[Template], typed_instead: str) -> Template:
    """Return the template that was chosen from one of the card's menus."""
    for template in templates:
        if key(fold(template.name)) == chosen or key(template.name) == chosen:
            return template
    raise Refusal(f"That is no longer on offer. Use `{typed_instead}`.")


def own_foes(table: Table, templates: Iterable[Template]) -> Card:
    """Return a GM's private menu of their saved templates and the packs' monsters. With none, it is empty."""
    public = [*table.game.MONSTERS, *table.homebrew.heroes]
    rows = menu_rows("Add a foe…", "monster", _options([each for each in templates if each not in public]))
    more = [note("There are too many to list. `/npc add` has the rest.")] if len(rows) > ROWS else []
    return Card(["👹 Your own foes, which only you can see here.", *more], rows[:ROWS]) if rows else Card()


def _monsters(table: Table) -> list[Row]:
    """List only the built-in monsters, since anyone can open the menu."""
    own = Option("Your own foes…", OWN_FOES, "From your bestiary and this table's packs, in private")
    return menu_rows("GM: add a foe…", "monster", [*_options(table.game.MONSTERS), own])


def _options(templates: Sequence[Template]) -> list[Option]:
    return [Option(each.name, key(fold(each.name)), each.blurb) for each in templates]
