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
from rules.marks import bold, typed, unstyled
from rules.scene import Combatant
from rules.system import Offer, Question

HEADING = "### "


def offers(table: Table) -> list[Offer]:
    """Every way to play on: the open question's options, else the legal commands."""
    if question := table.question:
        return [Offer(label, Answer(choice=label), main=True, hint=hint) for label, hint in question.options.items()]
    return table.system.legal(table.state, table.rules)


def offer_key(offer: Offer) -> str:
    """It outlasts a join or a correction, which a place in the list would not."""
    return key(f"{offer.command.slash} {offer.command.model_dump_json(exclude_defaults=True)} {offer.asks}")


def prompt(table: Table, now: float) -> Card:
    """Who is up or what is asked, with the controls to play it."""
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


def folded_menu(table: Table, inside: Sequence[Offer], *, secrets: bool) -> Card:
    """The private list behind one of the turn card's buttons."""
    rows = _menus(table, "Choose…", inside, secrets=secrets)
    more = ["-# There are too many to list. Type the command for the rest."] * (len(rows) > ROWS)
    return Card([bold(_menu_of(inside[0])), *more], rows[:ROWS])


def encounter(table: Table) -> Card:
    """The card that opens an encounter, and that then tracks it."""
    state, system = table.state, table.system
    if state.encounter is None:
        return Card([f"🏁 This {system.TITLE} encounter is over. `/encounter log` tells the story."])
    gms = " ".join(map(mention, sorted(table.gms)))
    lines = [
        f"## ⚔️ {typed(state.encounter or 'A new encounter')}",
        f"-# {system.TITLE} · {table.options.pace} · GM {gms}",
    ]
    buttons = [Button("Join", "join", "success")]
    if state.fighting:
        question = table.question
        lines.append(f"**{system.turn_card(state, table.rules)[0]}**" + (f" · {question.text}" if question else ""))
        return Card(lines + system.view(state, table.rules), [[*buttons, Button("Status", "status")]])
    lines += system.view(state, table.rules)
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


def default_answer(table: Table, who: Combatant) -> Row:
    """For a newcomer: a standing order for the game's commonest question."""
    kind, answers = next(iter(table.system.QUESTIONS.items()))
    options = [Option(f"Always {answer}", key(answer)) for answer in answers[:PER_MENU]]
    return menu_rows(f"{who.name}'s default {kind} (optional)", control_id("always", who.id, key(kind)), options)[0]


def always(who: Combatant, kind: str, answer: str) -> Row:
    return [Button(f"{who.name}: always {answer}", control_id("always", who.id, key(kind), key(answer)))]


def _begin(table: Table) -> Button:
    return Button("Start the fight", control_id("begin", table.prompt), "primary")


def _question(table: Table, question: Question) -> Card:
    lines = [HEADING + unstyled(question.text)]
    if len(question.options) <= PER_ROW:
        lines += [f"-# {bold(label)}: {hint}" for label, hint in question.options.items() if hint]
    return Card(lines, _choices(table, "Choose…", offers(table)))


def _turn(table: Table) -> Card:
    state, legal = table.state, offers(table)
    heading, *details = table.system.turn_card(state, table.rules)
    if state.decided:
        standing = state.standing_sides()
        who = [f"Only the {bold(standing[0])} side is standing." if standing else "Nobody is left standing."]
        lines = [f"{HEADING}The fight is decided", *who[: len(standing) < 2], f"-# {heading}. Play can still go on."]
        return Card(lines, _controls(table, legal, Button("End", control_id("end", table.prompt), "danger")))
    if state.ruling:
        legal = [offer for offer in legal if not isinstance(offer.command, Next)]
        button = Button("Continue", control_id("continue", table.prompt), "primary")
        return Card(
            [f"{HEADING}Waiting for the GM", "Make any ruling, then Continue."], _controls(table, legal, button)
        )
    return Card([HEADING + heading, *details], _controls(table, legal))


def _controls(table: Table, legal: Sequence[Offer], for_gm: Button | None = None) -> list[Row]:
    """The main offers on top, then a button for each menu and each other offer. The last row stays free."""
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
