"""The cards that open, track and end an encounter."""

from collections.abc import Iterable, Sequence

from bot.replies import glance
from bot.replies.cards import picture_button, start_button
from bot.replies.controls import PER_MENU, Button, Card, Colour, Option, Row, button_rows, control_id, key, menu_rows
from bot.replies.text import mention
from bot.table import Table
from rules.combatant import PARTY
from rules.commands import Rest
from rules.errors import Refusal
from rules.lines import dotted, title
from rules.marks import typed
from rules.names import fold
from rules.system import Template


def encounter(table: Table, own_monsters: Sequence[str] = ()) -> Card:
    """Return the card that opens an encounter, and that then tracks it."""
    state, system = table.state, table.system
    if state.encounter is None:
        return Card([f"🏁 This {system.TITLE} encounter is over. `/encounter log` tells the story."])
    lead = dotted(system.TITLE, table.options.pace, f"GM {' '.join(map(mention, sorted(table.gms)))}")
    lines: list[str] = [
        title(f"⚔️ {typed(state.encounter or 'A new encounter')}"),
    ]
    join, roster = Button("Join", "join", "success"), glance.with_bars(table, table.game.view())
    if state.fighting:
        question = table.question
        lines.append(dotted(f"**{table.game.turn_card()[0]}**", question.text if question else ""))
        return Card([*lines, *roster], [[join, Button("Status", "status"), *picture_button(table)]], Colour.GM, lead)
    lines += [
        *roster,
        "",
        "**Players:** Join with your own character, or pick a ready-made one.",
        "**GM:** add foes here or with `/npc add`, then start the fight.",
    ]
    rows = [*ready_made(table), *_monsters(table, own_monsters), [join, start_button(table), *picture_button(table)]]
    return Card(lines, rows, Colour.GM, lead)


def ending(table: Table) -> Card:
    """Return the controls under the summary of a fight."""
    kinds = [kind for kind in table.game.suggest("rest", None) if _party_can_take(table, kind)]
    rests = [Button(f"Rest: {kind}", control_id("rest", kind)) for kind in kinds]
    loot = [Button("Loot…", "loot", "success")] if table.state.loot else []
    return Card(rows=[*button_rows(rests), [*loot, Button("Next fight", "next_fight", "primary")]])


def _party_can_take(table: Table, rest: str) -> bool:
    party = tuple(each.id for each in table.state.combatants if each.player or each.side == PARTY)
    try:
        table.game.copy().rehearse(Rest(who=party, kind=rest))
    except Refusal:
        return False
    return bool(party)


def ready_made(table: Table) -> list[Row]:
    heroes = [Option(each.name, key(each.name), each.blurb) for each in table.homebrew.heroes[:PER_MENU]]
    return menu_rows("Play a ready-made character…", "hero", heroes)


def template_for(chosen: str, templates: Iterable[Template], typed_instead: str) -> Template:
    """Return the template that was chosen from one of the card's menus."""
    for template in templates:
        if key(fold(template.name)) == chosen or key(template.name) == chosen:
            return template
    raise Refusal(f"That is no longer on offer. Use `{typed_instead}`.")


def _monsters(table: Table, own: Sequence[str]) -> list[Row]:
    """List the GM's own monsters by name alone, since anyone can open the menu, and then the built-in ones."""
    hidden = set(map(fold, own))
    built_in = [
        Option(each.name, key(fold(each.name)), each.blurb)
        for each in table.homebrew.monsters[: PER_MENU + len(table.system.MONSTERS)]
        if fold(each.name) not in hidden
    ]
    saved = [Option(name, key(fold(name))) for name in own[: 2 * PER_MENU - len(built_in)]]
    return menu_rows("GM: add a foe…", "monster", saved + built_in)
