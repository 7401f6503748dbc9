"""The cards that ask a table for its next step."""

from collections.abc import Sequence

from bot.replies.controls import (
    PER_MENU,
    PER_ROW,
    ROWS,
    Button,
    Card,
    Menu,
    Option,
    Row,
    button_rows,
    control_id,
    key,
    menu_rows,
)
from bot.replies.text import mention, plain, timestamp
from bot.table import Table
from rules.commands import Answer, Next
from rules.errors import Refusal
from rules.lines import heading, note, title
from rules.marks import bold, typed, unstyled
from rules.scene import Combatant
from rules.system import Offer, Question, Template


def offers(table: Table) -> list[Offer]:
    """Return every way to play on: the open question's options, else the legal commands."""
    if question := table.question:
        return [
            Offer(question.label(id_), Answer(choice=id_), main=True, hint=hint)
            for id_, hint in question.options.items()
        ]
    return table.game.legal()


def offer_key(offer: Offer) -> str:
    """Return a button's id for an offer. It outlasts a join or a correction, as a place in the list would not."""
    return key(f"{offer.command.slash} {offer.command.model_dump_json(exclude_defaults=True)} {offer.asks}")


def prompt(table: Table, now: float) -> Card:
    """Return who is up or what is asked, with the controls to play it."""
    state = table.state
    if question := table.question:
        card = _question(table, question)
    elif not state.fighting:
        return Card(rows=[[_begin(table)]] if state.encounter is not None and len(state.sides()) > 1 else [])
    else:
        card = _turn(table)
    clock = table.clock
    when = " · paused" if clock.paused_at else f" · due {timestamp(clock.deadline)}" if clock.deadline else ""
    card.lines.append(" ".join(map(mention, sorted(table.waiting_for(now)))) + when)
    return card


def in_menu(table: Table, menu_key: str) -> list[Offer]:
    return [offer for offer in offers(table) if key(_menu_of(offer)) == menu_key]


def private_menu(table: Table, inside: Sequence[Offer], *, secrets: bool) -> Card:
    """Return the private list behind one of the turn card's buttons."""
    rows = _menus(table, "Choose…", inside, secrets=secrets)
    more = [note("There are too many to list. Type the command for the rest.")] if len(rows) > ROWS else []
    return Card([bold(_menu_of(inside[0])), *more], rows[:ROWS])


def encounter(table: Table) -> Card:
    """Return the card that opens an encounter, and that then tracks it."""
    state, system = table.state, table.system
    if state.encounter is None:
        return Card([f"🏁 This {system.TITLE} encounter is over. `/encounter log` tells the story."])
    gms = " ".join(map(mention, sorted(table.gms)))
    lines: list[str] = [
        title(f"⚔️ {typed(state.encounter or 'A new encounter')}"),
        note(f"{system.TITLE} · {table.options.pace} · GM {gms}"),
    ]
    buttons = [Button("Join", "join", "success")]
    if state.fighting:
        question = table.question
        lines.append(f"**{table.game.turn_card()[0]}**" + (f" · {question.text}" if question else ""))
        return Card([*lines, *table.game.view()], [[*buttons, Button("Status", "status")]])
    lines += table.game.view()
    lines += [
        "**Players:** Join with your own character, or pick a ready-made one.",
        "**GM:** add foes here or with `/npc add`, then start the fight.",
    ]
    monsters = [Option(each.name, key(each.name), each.blurb) for each in system.MONSTERS]
    rows = [*ready_made(table), *menu_rows("GM: add a foe…", "monster", monsters), [*buttons, _begin(table)]]
    return Card(lines, rows)


def ready_made(table: Table) -> list[Row]:
    heroes = [Option(each.name, key(each.name), each.blurb) for each in table.system.HEROES]
    return menu_rows("Play a ready-made character…", "hero", heroes)


def default_answer(table: Table, who: Combatant) -> list[Row]:
    """Return a menu of standing orders for each kind of question that newcomers to this table are asked about."""
    wanted, rows = ("always", "with a deadline") if table.options.deadline else ("always",), []
    for name, kind in table.system.QUESTIONS.items():
        if kind.newcomers in wanted:
            options = [Option(f"Always {table.game.label(id_)}", key(id_)) for id_ in kind[:PER_MENU]]
            rows += menu_rows(
                f"{who.name}'s default {name} (optional)", control_id("always", who.id, key(name)), options
            )
    return rows


def always(who: Combatant, question: Question, answer: str) -> Row:
    id_ = control_id("always", who.id, key(question.kind), key(answer))
    return [Button(f"{who.name}: always {question.label(answer)}", id_)]


def _begin(table: Table) -> Button:
    return Button("Start the fight", control_id("begin", table.prompt), "primary")


def _question(table: Table, question: Question) -> Card:
    lines: list[str] = [heading(unstyled(question.text))]
    if len(question.options) <= PER_ROW:
        lines += [note(f"{bold(question.label(id_))}: {hint}") for id_, hint in question.options.items() if hint]
    return Card(lines, _choices(table, "Choose…", offers(table)))


def _turn(table: Table) -> Card:
    state, legal = table.state, offers(table)
    up, *details = table.game.turn_card()
    if state.decided:
        lines: list[str] = [heading("The fight is decided")]
        match state.standing_sides():
            case []:
                lines.append("Nobody is left standing.")
            case [side]:
                lines.append(f"Only the {bold(side)} side is standing.")
        end = Button("End", control_id("end", table.prompt), "danger")
        return Card([*lines, note(f"{up}. Play can still go on.")], _controls(table, legal, end))
    if state.ruling:
        legal = [offer for offer in legal if not isinstance(offer.command, Next)]
        button = Button("Continue", control_id("continue", table.prompt), "primary")
        return Card([heading("Waiting for the GM"), "Make any ruling, then Continue."], _controls(table, legal, button))
    return Card([heading(up), *details], _controls(table, legal))


def _controls(table: Table, legal: Sequence[Offer], for_gm: Button | None = None) -> list[Row]:
    """Lay out the main offers, then a button for each menu and each other offer. The last row stays free."""
    main = [offer for offer in legal if offer.main and not offer.menu]
    inline = len(main) <= PER_MENU
    rows: list[Row] = [[for_gm]] if for_gm else []
    rows += _choices(table, "Choose an action…", main, stand_out=not for_gm) if inline else []
    menus = dict.fromkeys(_menu_of(offer) for offer in legal if offer.menu or (offer.main and not inline))
    buttons = [Button(f"{menu}…", control_id("menu", table.prompt, key(menu))) for menu in menus]
    buttons += [_button(table, offer) for offer in legal if not offer.menu and not offer.main]
    if len(buttons) > (room := (ROWS - 1 - len(rows)) * PER_ROW):
        buttons[room - 1 :] = buttons[-1:]  # keep the one that ends the turn
    rows += button_rows(buttons)
    together = [button for row in rows if not isinstance(row, Menu) for button in row]
    return [together] if 0 < len(together) < PER_ROW and len(main) <= PER_ROW else rows


def _menu_of(offer: Offer) -> str:
    return offer.menu or ("Actions" if offer.main else "")


def _choices(table: Table, placeholder: str, offered: Sequence[Offer], *, stand_out: bool = True) -> list[Row]:
    if len(offered) <= PER_ROW:
        return button_rows([_button(table, offer, stands_out=stand_out) for offer in offered])
    return _menus(table, placeholder, offered, secrets=table.shows_secrets(None))


def _button(table: Table, offer: Offer, *, stands_out: bool = False) -> Button:
    id_ = control_id("play", table.prompt, offer_key(offer))
    return Button(offer.label, id_, "primary" if stands_out else "secondary")


def _menus(table: Table, placeholder: str, offered: Sequence[Offer], *, secrets: bool) -> list[Row]:
    options = [Option(offer.label, offer_key(offer), plain(offer.hint, secrets=secrets)) for offer in offered]
    return menu_rows(placeholder, control_id("play", table.prompt), options)


def status(table: Table, now: float) -> Card:
    """Return the whole fight, with the prompt under it."""
    state, card = table.state, prompt(table, now)
    if state.encounter is None and not state.combatants:
        raise Refusal("Nothing is going on here. `/encounter start` opens a fight, and `/help` shows the way.")
    name = "Between encounters" if state.encounter is None else state.encounter or "The encounter"
    return Card([title(typed(name)), *table.game.view(), *card.lines], card.rows)


def template_for(chosen: str, templates: Sequence[Template], typed_instead: str) -> Template:
    """Return the template that was chosen from one of the encounter card's menus."""
    for template in templates:
        if key(template.name) == chosen:
            return template
    raise Refusal(f"That card is from an earlier encounter. Use `{typed_instead}`.")
