"""The cards that ask a table for its next step."""

from collections.abc import Sequence
from functools import lru_cache

from bot.render.controls import (
    PER_MENU,
    PER_ROW,
    ROWS,
    Button,
    Card,
    Colour,
    Menu,
    Option,
    Row,
    button_rows,
    control_id,
    key,
    menu_rows,
)
from bot.render.markdown import plain, timestamp
from bot.render.pages import Reply
from bot.table import Table
from bot.views import glance
from rules.auto.advice import advice
from rules.data import to_json
from rules.engine import morale
from rules.engine.choices import Offer, Question
from rules.engine.commands import Answer, Command, Next, Rest
from rules.errors import Refusal
from rules.sheets.combatant import FOES, PARTY, Combatant
from rules.text import Text, Words, bold, dotted, heading, joined, mention, note, title, typed
from rules.text.reading import unstyled

_MOST_BUTTONS, _LIKELIEST = 10, 4

_WINNERS = {PARTY: "The party wins.", FOES: "The foes win."}


def offers(table: Table) -> list[Offer]:
    """Return every way to play on: the open question's options, else the legal commands."""
    if question := table.question:
        ids = dict.fromkeys([*(id_ for id_ in question.best_first if id_ in question.options), *question.options])
        return [Offer(question.label(id_), Answer(choice=id_), main=True, hint=question.options[id_]) for id_ in ids]
    return [*morale.offers(table.state), *table.legal()]


def offer_key(offer: Offer) -> str:
    """Return a button's id for an offer. It outlasts a join or a correction, as a place in the list would not."""
    first = _key_of(offer.command, offer.asks)
    return key(first + "".join(_key_of(each, "") for each in offer.then)) if offer.then else first


@lru_cache(maxsize=4_096)  # most of a card's buttons were on the card before
def _key_of(command: Command, asks: str) -> str:
    return key(f"{command.slash} {to_json(command, exclude_defaults=True)} {asks}")


def prompt(table: Table, now: float) -> Card:
    """Return who is up or what is asked, how the fight stands, and the controls to play it."""
    card = _asking(table, now)
    if card.lines and table.state.fighting:
        card.lines += ["", *glance.everyone(table)]
    return card


def to_channel(table: Table, lines: Sequence[Words], card: Card) -> Reply:
    """Return a post for everyone at a table, in its style."""
    return Reply(
        lines,
        card.rows,
        card.lines,
        card.lead,
        colour_at(table, card.colour),
        quiet_rolls=True,
        public=True,
        secrets=table.shows_secrets(None),
        names={each.name for each in table.state.combatants},
    )


def colour_at(table: Table | None, colour: Colour = Colour.QUIET) -> Colour | None:
    """Return the colour for a card, or None at a table that keeps to plain text."""
    return None if table and table.options.style == "plain" else colour


def in_menu(table: Table, menu_key: str) -> list[Offer]:
    return [offer for offer in offers(table) if key(_menu_of(offer)) == menu_key]


def private_menu(table: Table, inside: Sequence[Offer], *, secrets: bool) -> Card:
    """Return the private list behind one of the turn card's buttons."""
    if len(inside) <= _MOST_BUTTONS:  # a menu takes one tap to open and one to choose
        hints = [note("{}: {}", typed(each.label), each.hint) for each in inside if plain(each.hint, secrets=secrets)]
        return Card([bold(_menu_of(inside[0])), *hints], button_rows([_button(table, offer) for offer in inside]))
    rows = _choices(table, "Something else…", inside, secrets=secrets, stand_out=False)
    more = [note("There are too many to list. Type the command for the rest.")] if len(rows) > ROWS else []
    return Card([bold(_menu_of(inside[0])), *more], rows[:ROWS])


def _asking(table: Table, now: float, *, knows_of_more: bool = False) -> Card:
    state, clock = table.state, table.clock
    if question := table.question:
        card = _question(table, question)
    elif state.fighting:
        card = _turn(table, decided=state.decided and not knows_of_more)
    elif state.encounter is not None:
        return Card(rows=[[start_button(table)]] if len(state.standing_sides()) > 1 else [])
    else:
        return _between_fights(table) if table.log_from else Card()
    when = "paused" if clock.paused_at else Text("due {}", timestamp(clock.deadline)) if clock.deadline else ""
    card.lead = dotted(card.lead, joined(map(mention, sorted(table.waiting_for(now))), " "), when)
    card.colour = colour_of(table.awaited()[0])
    by_hand = [] if table.game.HAS_RULES else [Button("Adjust HP", "adjust_hp"), Button("Roll", "roll_form")]
    extras = [*by_hand, Button("Write it up", "write"), *picture_button(table)]
    last = card.rows[-1] if card.rows else None
    if last and not isinstance(last, Menu) and len(last) + len(extras) <= PER_ROW:
        card.rows[-1] = [*last, *extras]
    elif len(card.rows) < ROWS:
        card.rows.append(extras)
    return card


def _between_fights(table: Table) -> Card:
    kinds = [kind for kind in table.suggest("rest") if _party_can_take(table, kind)]
    rests = [Button(f"Rest: {kind}", control_id("rest", kind, table.prompt)) for kind in kinds]
    loot = [Button("Loot…", "loot", "success")] if table.state.loot else []
    return Card(
        rows=[*button_rows(rests), [*loot, Button("Party", "party"), Button("Next fight", "next_fight", "primary")]]
    )


def _party_can_take(table: Table, rest: str) -> bool:
    party = tuple(each.id for each in table.state.party())
    try:
        table.copy().rehearse(Rest(who=party, kind=rest))
    except Refusal:
        return False
    return bool(party)


def colour_of(who: Combatant | None) -> Colour:
    return {PARTY: Colour.PARTY, FOES: Colour.FOES}.get(who.side, Colour.OTHERS) if who else Colour.GM


def beside_a_picture(table: Table, now: float) -> list[Row]:
    """Return the turn's controls, so that nobody has to scroll back from a map."""
    again = picture_button(table)
    rows = _asking(table, now).rows if table.state.fighting else []
    return [row if isinstance(row, Menu) else [each for each in row if each not in again] for row in rows]


def picture_button(table: Table) -> list[Button]:
    return [Button(picture, picture.lower())] if (picture := table.state.picture) else []


def recap_button(table: int) -> Button:
    return Button("Recap", control_id("recap", table))


def start_button(table: Table) -> Button:
    return Button("Start the fight", control_id("begin", table.prompt), "primary")


def _question(table: Table, question: Question) -> Card:
    asked, secrets = unstyled(question.text), table.shows_secrets(None)
    lines: list[Words] = [heading(asked)]
    answers = offers(table)
    lines += [_explained(each) for each in _as_buttons(answers) if plain(each.hint, secrets=secrets)]
    return Card(lines, _choices(table, "Something else…", answers, secrets=secrets), lead=asked)


def _explained(offer: Offer) -> Words:
    """Return the hint that a button has no room for."""
    return note("{}: {}", bold(offer.label), offer.hint)


def _turn(table: Table, *, decided: bool) -> Card:
    state, legal = table.state, offers(table)
    turn = table.turn_card()
    if decided:
        lines: list[Words] = [heading("The fight is decided")]
        match state.standing_sides():
            case []:
                lines.append("Nobody is left standing.")
            case [side]:
                lines.append(_WINNERS.get(side) or Text("The {} side wins.", bold(side)))
        end = Button("End the fight", control_id("end", table.prompt), "danger")
        return Card(
            [*lines, note("{}. Play can still go on.", turn.headline)],
            _controls(table, legal, end),
            lead="The fight is decided",
        )
    if state.ruling:
        legal = [offer for offer in legal if not isinstance(offer.command, Next)]
        button = Button("Continue", control_id("continue", table.prompt), "primary")
        return Card(
            [heading("Waiting for the GM"), "Make any ruling, then Continue."],
            _controls(table, legal, button),
            lead="Waiting for the GM's ruling",
        )
    lines = [heading(turn.headline), *filter(None, turn.details)]
    if advised := advice(table.game, state, table.rules, legal):
        others = [offer for offer in legal if offer.menu or offer is not advised]
        legal = [advised._replace(main=True, menu=""), *others]
        lines += [_explained(advised)] if advised.menu and advised.hint else []
    return Card(lines, _controls(table, legal), lead=dotted(turn.up, turn.when))


def _controls(table: Table, legal: Sequence[Offer], for_gm: Button | None = None) -> list[Row]:
    """Lay out the main offers, then a button for each menu and each other offer. The last row stays free."""
    main = [offer for offer in legal if offer.main and not offer.menu]
    inline = len(main) <= PER_MENU
    rows: list[Row] = [[for_gm]] if for_gm else []
    rows += (
        _choices(table, "Another action…", main, secrets=table.shows_secrets(None), stand_out=not for_gm)
        if inline
        else []
    )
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


def _choices(
    table: Table, placeholder: str, offered: Sequence[Offer], *, secrets: bool, stand_out: bool = True
) -> list[Row]:
    """Return a row of buttons for the first, which are the likeliest, and menus for the rest."""
    buttons = [_button(table, offer, stands_out=stand_out) for offer in _as_buttons(offered)]
    return [*button_rows(buttons), *_menus(table, placeholder, offered[len(buttons) :], secrets=secrets)]


def _as_buttons(offered: Sequence[Offer]) -> Sequence[Offer]:
    return offered if len(offered) <= PER_ROW else offered[:_LIKELIEST]


def _button(table: Table, offer: Offer, *, stands_out: bool = False) -> Button:
    id_ = control_id("play", table.prompt, offer_key(offer))
    return Button(offer.label, id_, "primary" if stands_out else "secondary")


def _menus(table: Table, placeholder: str, offered: Sequence[Offer], *, secrets: bool) -> list[Row]:
    options = [Option(offer.label, offer_key(offer), plain(offer.hint, secrets=secrets)) for offer in offered]
    return menu_rows(placeholder, control_id("play", table.prompt), options)


def status(table: Table, now: float, *, for_gm: bool = False) -> Card:
    """Return the whole fight, with the prompt under it."""
    state, card = table.state, _asking(table, now, knows_of_more=for_gm and bool(table.state.hiding))
    if state.encounter is None and not state.combatants:
        raise Refusal("Nothing is going on here. `/encounter start` opens a fight, and `/help` shows the way.")
    name = "Between encounters" if state.encounter is None else state.encounter or "The encounter"
    card.lines[:0] = [title(typed(name)), *glance.with_bars(table, table.view())]
    return card
