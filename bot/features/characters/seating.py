"""Players' characters: making them, and moving them to and from tables."""

from copy import deepcopy
from dataclasses import replace

from bot.features.characters import sheets, sides
from bot.features.characters.owned import find_own, own, own_by_id
from bot.render.controls import Button, Option, control_id, key, menu_rows
from bot.session.context import Context
from bot.session.naming import NO_CHARACTER, home_of
from bot.session.referee import Referee
from bot.session.side_effects import SeatChange
from bot.session.step import Happened
from bot.store import characters, snapshots
from bot.store.characters import Character
from bot.table import Seat, Table
from bot.views import encounter_cards
from rules.auto.plans import Subject
from rules.data import to_json
from rules.engine.commands import Arrive, Depart, Return
from rules.errors import Ambiguous, Refusal, UnknownName
from rules.game import AnyGame, Template
from rules.names import fold, free_name
from rules.sheets.combatant import Combatant, new_name
from rules.text import Text, bold, channel, dotted, mention, note, some, story, typed

MOST_CHARACTERS = 500

_MOST_DEPARTED = 50_000
"""Characters of the snapshot for those who have left the fight. Past that, the earliest come back as newcomers."""
_CLOSED = "The GM has closed this fight to newcomers. `/join` works again once it is over."


async def adopt(referee: Referee, user: int, sheet: Combatant) -> None:
    """Make a new character of a sheet that is already in this table's snapshot."""
    await _require_room(referee, user)
    sheet.player = True
    character = await characters.add_seated(referee.db, referee.table, user, sheet)
    referee.table.seats[sheet.id] = Seat(character, user, sheet.name)


async def _require_room(context: Context, user: int) -> None:
    if await characters.count(context.db, user, context.table.guild) >= MOST_CHARACTERS:
        raise Refusal(f"One person can have {MOST_CHARACTERS} characters in a server. `/character delete` makes room.")


async def require_new_name(context: Context, text: str) -> None:
    name = new_name(text)
    if any(fold(each.name) == fold(name) for each in (await own(context)).values()):
        raise Refusal("You already have a character called {}. `/join` seats them; or choose another name.", bold(name))


async def create(referee: Referee, game: AnyGame, name: str, stats: str | None, template: Template | None) -> None:
    sheet, remarks = sheets.read_sheet(game, name, stats, template, referee.table.rules_of(game))
    if sheets.has_secret(sheet, stats or "") or template not in (None, *referee.table.homebrew_of(game).heroes):
        referee.hide_options()
    await create_from(referee, game, sheet)
    if stats:
        referee.report.whispers_after[:0] = sheets.as_read(sheet, remarks)


async def create_from(referee: Referee, game: AnyGame, sheet: Combatant) -> None:
    """Make a sheet the caller's character, and seat it if this table takes it."""
    table = referee.table
    if sheet.real_name:
        raise Refusal("Only an NPC can have an `alias`.")
    rolls = sheets.roll_numbers(sheet, referee.cup)
    await require_new_name(referee, sheet.name)
    await _require_room(referee, referee.user)
    sheet.player = True
    character = await characters.add(referee.db, table.guild, referee.user, game, sheet)
    characters.note_played(referee.db, character.id)
    unused = table.state.encounter is None and not (table.state.combatants or table.state.loot)
    if game is not table.game and unused and (referee.is_gm or not table.gms):
        table.game, table.state = game, game.State()
        referee.record(Happened.CHANGED_GAME)
    if game is not table.game:
        referee.whisper(
            Text("{} is made. This table plays {}, so `/join` at one with {}.", sheet, table.game.TITLE, game.TITLE),
            *rolls,
        )
    elif _is_closed(referee):
        referee.whisper(Text("{} is made, but not seated. {}", sheet, _CLOSED), *rolls)
    else:
        await _welcome(referee, character, sheet)
        referee.tell(*rolls)


async def take_ready_made(referee: Referee, hero: Template) -> None:
    """Seat a ready-made character, or the caller's own of that name. A second copy at the table gets a number."""
    mine = {fold(each.name): each for each in reversed((await own(referee)).values())}
    known = mine.get(fold(hero.name))
    taken = {fold(each.name) for each in referee.state.combatants}
    if seated := [each for each in referee.table.characters(referee.user) if each.template == hero.name]:
        raise Refusal("{} is already at this table.", seated[0])
    if known and known.system == referee.table.game.KEY and not known.seated_at and fold(hero.name) not in taken:
        await join(referee, known)
        return
    if _is_closed(referee):
        raise Refusal(_CLOSED)
    await create(referee, referee.table.game, free_name(hero.name, [*taken, *mine]), None, hero)


async def join(referee: Referee, character: Character) -> None:
    table = referee.table
    if character.seated_at == table.id:
        raise Refusal("{} is already at this table.", bold(character.name))
    if character.system != table.game.KEY:
        raise Refusal(
            "{} is a character for another system; this table plays {}.", bold(character.name), table.game.TITLE
        )
    there, sheet = await home_of(referee, character)
    if there and there.state.fighting:
        raise Refusal(
            "{} is in a fight in {}. `/leave` with their name as `who` takes them out of it, from any channel.",
            bold(character.name),
            channel(there.table.id),
        )
    former_seats = await characters.former_seats(referee.db, table.id, character.id)
    if seat := next(filter(table.state.has_departed, former_seats), None):
        await _welcome_back(referee, character, seat)
    elif _is_closed(referee):
        raise Refusal(_CLOSED)
    elif there:
        await move(there, referee, sheet)
    else:
        await _welcome(referee, character, sheet)
    characters.note_played(referee.db, character.id)


async def join_a_side(referee: Referee, character: Character | None, side: str) -> None:
    """Seat a character on a side, or move one who is here to it. With none named, it is the caller's only one."""
    table = referee.table
    if not character:
        mine = [each for each in (await own(referee)).values() if each.system == table.game.KEY]
        alive = [each for each in mine if each.seated_at == table.id and table.state[each.seat or 0].status != "dead"]
        if len(likely := alive or mine) != 1:
            raise Ambiguous("Say which `character`.") if likely else Refusal(NO_CHARACTER)
        [character] = likely
    away = {each.sheet.id for each in table.state.departed}
    if arrives := character.seated_at != table.id:
        await join(referee, character)
    seat = next(id_ for id_, each in table.seats.items() if each.character == character.id)
    sides.take(referee, table.state[seat], side, is_new=arrives and seat not in away)


async def join_or_offer(referee: Referee) -> None:
    """Seat the caller's only character for this game, or else let them choose."""
    table = referee.table
    mine = (await own(referee)).items()
    free = {name: each for name, each in mine if each.system == table.game.KEY and each.seated_at != table.id}
    seated = table.characters(referee.user)
    if len(free) == 1 and not seated:
        await join(referee, *free.values())
        return
    options = [Option(name, str(each.id)) for name, each in free.items()]
    here = Text("{} is already at this table. ", seated[0]) if seated else ""
    referee.whisper(
        Text("{}Choose whom to bring, or make your own.", here),
        rows=[
            *menu_rows("Your characters…", "join", options)[:3],
            *encounter_cards.ready_made(table),
            [Button("Make a character", "new_character")],
        ],
    )


async def move(there: Referee, here: Referee, *movers: Combatant, with_gms: bool = False) -> None:
    """Bring characters and NPCs from one table to another, with their standing orders.

    If the GMs come too, so do their secrets.
    """
    names, one = some(movers), len(movers) == 1
    there.tell(Text("🚪 {} {} for {}.", names, "leaves" if one else "leave", channel(here.table.id)))
    here.tell(Text("🪑 {} {} the table.", names, "joins" if one else "join"))
    for mover in movers:
        seat, orders = there.table.seats.get(mover.id), there.table.plans.orders_of(Subject.of(mover))
        if not seat:
            there.record(Happened.SENT_AWAY)
        unseat(there, mover)
        sheet = replace(deepcopy(mover), id=here.table.new_id())
        if seat:
            await _sit_down(here, seat.character, sheet)
        if with_gms and not (sheet.secret or sheet.real_name):
            sheet.unseal(there.table.id)
        here.apply(Arrive(combatant=sheet))
        here.table.plans.orders += [replace(order, subject=Subject.of(sheet)) for order in orders]


def leave(referee: Referee, sheet: Combatant) -> None:
    if not sheet.player:
        raise Refusal("{} is an NPC. `/npc remove` takes them away.", sheet)
    if sheet.id in referee.state.stepped_down and referee.state.fighting:  # or they would be a GM again
        raise Refusal(
            "{}'s player has stepped down for this fight, so they stay until it ends. `/flee` gives it up.", sheet
        )
    referee.tell(Text("🚪 {} leaves the table.", sheet))
    unseat(referee, sheet)


async def leave_named(referee: Referee, who: str | None) -> None:
    """Unseat those whom `who` names here, or else a character of the caller's that sits in another channel."""
    table, mine = referee.table, await own(referee)
    elsewhere = [each for each in mine.values() if each.seated_at not in (None, table.id)]
    try:
        named = referee.actors(who) if who else table.characters(referee.user)
    except UnknownName:
        if not who or not elsewhere:
            raise
        await _call_home(referee, await find_own(referee, who))
        return
    if not named and not referee.is_gm and not elsewhere:
        raise Refusal("You have no character at this table.")
    if not who and len(named) != 1:
        raise Ambiguous("Say `who` leaves. That can be a character of yours in another channel, too.")
    for sheet in [each for each in named if each.player] or named:
        leave(referee, sheet)


def unseat(referee: Referee, sheet: Combatant) -> None:
    """Take a sheet from the table. Orders wait for someone who may come back to the fight."""
    table = referee.table
    referee.apply(Depart(who=(sheet.id,)))
    if table.state.has_departed(sheet.id):
        table.plans.queues.pop(sheet.id, None)
        while sum(len(to_json(each)) for each in table.state.departed[:-1]) > _MOST_DEPARTED:
            table.state.departed = table.state.departed[1:]
    else:
        table.plans.drop(sheet)
    if seat := table.seats.pop(sheet.id, None):
        sheet.seal(table.id)
        characters.unseat(referee.db, seat.character, table.game, sheet)
        going = SeatChange(kind="went", seat=sheet.id, sheet=snapshots.pack(table.game, sheet))
        referee.side_effects.seats.append(going)


async def delete(referee: Referee, id_: int) -> None:
    character = await own_by_id(referee, id_)
    there, sheet = await home_of(referee, character)
    if there:
        leave(there, sheet)
    characters.delete(referee.db, character.id)
    referee.whisper(Text("{} is deleted.", bold(character.name)))


async def give(referee: Referee, sheet: Combatant, user: int) -> None:
    """Hand a seat to another player. Only its owner gives a character up: anyone else hands over a copy."""
    table, seat = referee.table, referee.table.seats.get(sheet.id)
    if table.owner(sheet) != referee.user:
        referee.require_gm()
    if sheet.id in table.state.stepped_down:
        raise Refusal("{}'s player has stepped down for this fight, and keeps them until it ends.", sheet)
    if table.owner(sheet) == user:
        raise Refusal("{} is already theirs.", sheet)
    referee.tell(Text("🤝 {} is now played by {}.", sheet, mention(user)))
    if not seat:
        await adopt(referee, user, sheet)
        referee.side_effects.seats.append(SeatChange(kind="adopted", seat=sheet.id, user=user))
    else:
        await change_owner(referee, sheet.id, user)
        handed = SeatChange(kind="handed", seat=sheet.id, user=user, former_user=seat.user)
        if seat.user != referee.user:
            kept = await characters.add(referee.db, table.guild, seat.user, table.game, away_from(table, sheet))
            handed.sheet = kept.sheet or ""
            referee.tell(note("{} keeps a {} of their own, which `/join` seats.", mention(seat.user), sheet))
            referee.report.notified.add(seat.user)
        referee.side_effects.seats.append(handed)
    table.plans.drop(sheet)


async def change_owner(referee: Referee, seat: int, user: int) -> None:
    await _require_room(referee, user)
    characters.give(referee.db, referee.table.seats[seat].character, user)
    referee.table.seats[seat] = replace(referee.table.seats[seat], user=user)


def occupy(referee: Referee, character: Character, seat: int) -> None:
    """Record that a sheet in this table's snapshot is a user's character."""
    referee.table.seats[seat] = Seat(character.id, character.user, character.name)
    characters.seat(referee.db, character.id, referee.table.id, seat)


def away_from(table: Table, sheet: Combatant) -> Combatant:
    """Return a copy of a sheet as it would be on leaving, with nothing that ties it to this fight."""
    trial = table.copy()
    copy = trial.state[sheet.id]
    trial.rehearse(Depart(who=(sheet.id,)))
    copy.seal(table.id)
    return copy


async def _sit_down(referee: Referee, id_: int, sheet: Combatant) -> None:
    """Give a character the seat of a sheet that is about to arrive."""
    character = await characters.get(referee.db, id_)
    assert character.sheet
    referee.side_effects.seats.append(SeatChange(kind="came", seat=sheet.id, sheet=character.sheet))
    sheet.unseal(referee.table.id)
    occupy(referee, character, sheet.id)


def _is_closed(context: Context) -> bool:
    return context.state.fighting and not context.table.options.newcomers and not context.is_gm


async def _call_home(referee: Referee, character: Character) -> None:
    there, sheet = await home_of(referee, character)
    if not there:
        raise Refusal("{} is not at any table.", sheet)
    leave(there, sheet)
    referee.whisper(Text("{} has left {}. `/join` seats them here.", sheet, channel(there.table.id)))


async def _welcome(referee: Referee, character: Character, sheet: Combatant) -> None:
    table = referee.table
    # Someone who last sat here takes the same seat, so that undo knows them for the same character.
    sheet.id = character.seat if character.seat and character.table == table.id else table.new_id()
    referee.tell(
        story(dotted(Text("🪑 {} joins the table, played by {}", sheet, mention(referee.user)), sheet.summary()))
    )
    await _sit_down(referee, character.id, sheet)
    referee.apply(Arrive(combatant=sheet))
    for name, kind in table.game.QUESTIONS.items():
        if kind.newcomers:
            options = [Option(f"Always {table.label(id_)}", key(id_)) for id_ in kind]
            menu = menu_rows(
                f"{sheet.name}'s default {name} (optional)", control_id("always", sheet.id, key(name)), options
            )
            referee.whisper_after(note(f"With a default {name}, nobody has to wait for you to choose one."), rows=menu)


async def _welcome_back(referee: Referee, character: Character, seat: int) -> None:
    """Seat someone as hurt as they left this fight, with all else that has changed on their sheet since."""
    table = referee.table
    there, now = await home_of(referee, character)
    if there:
        there.tell(Text("🚪 {} leaves for {}.", now, channel(table.id)))
        unseat(there, now)
    sheet = next(each.sheet for each in table.state.departed if each.sheet.id == seat)
    taken, before = [each.name for each in table.state.combatants], sheets.entries_of(sheet)
    then = _as_they_left(table, sheet)
    sheet.catch_up(then, now)
    changes = sheets.changes(before, sheets.entries_of(sheet))
    sheet.name = free_name(sheet.name, taken)
    await _sit_down(referee, character.id, sheet)
    back = "is back in the fight" if changes else "is back in the fight, as they left it"
    referee.tell(story(dotted(Text("🪑 {} {}", sheet, back), sheet.summary())))
    if changes:
        referee.tell(note("Changed while away: {}.", typed(", ".join(changes.values()))))
    if now.vitality > sheet.vitality or now.injuries < sheet.injuries:
        referee.tell(note("Healing elsewhere does not count in this fight."))
    referee.apply(Return(who=seat))


def _as_they_left(table: Table, departed: Combatant) -> Combatant:
    """Return the sheet that someone took away from a fight."""
    alone, sheet = replace(table, state=table.game.State()), deepcopy(departed)
    alone.state.combatants.append(sheet)
    alone.rehearse(Depart(who=(sheet.id,)))
    sheet.seal(table.id)
    return sheet
