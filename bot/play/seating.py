"""Players' characters: making them, and moving them to and from tables."""

from dataclasses import replace

from bot.play import sheets
from bot.play.referee import Referee
from bot.replies import cards
from bot.replies.text import mention
from bot.store import characters
from bot.store.characters import Character
from bot.table import Seat, Table
from rules.chance import Cup, RandomDice
from rules.commands import Arrive, Depart, Return
from rules.errors import Refusal
from rules.marks import bold, typed
from rules.names import UnknownName, fold, pick
from rules.plans import Subject
from rules.scene import Combatant
from rules.stats import stats_line
from rules.system import AnySystem, Template

MOST_CHARACTERS = 500

_CLOSED = "The GM has closed this fight to newcomers. `/join` works again once it is over."


async def own(referee: Referee) -> dict[str, Character]:
    """The caller's characters in this server, by name. An import's copy of one gets a number."""
    named: dict[str, Character] = {}
    for character in await characters.of_user(referee.db, referee.user, referee.table.guild):
        name, copy = character.name, 1
        while name in named:
            copy += 1
            name = f"{character.name} ({copy})"
        named[name] = character
    return named


async def find_own(referee: Referee, text: str | None) -> Character:
    """The caller's character of this name; with no name, the one that they have here, or their only one."""
    mine = await own(referee)
    if not mine:
        raise Refusal("You have no character in this server. `/character create` makes one.")
    if text:
        return pick(text, mine, "character of yours")
    likely = {name: each for name, each in mine.items() if each.seated_at == referee.table.id} or mine
    if len(likely) > 1:
        raise Refusal(f"Say which: {', '.join(map(bold, list(likely)[:20]))}.")
    return next(iter(likely.values()))


async def sheet_of(referee: Referee, character: Character) -> Combatant:
    return (await _locate(referee, character))[1]


async def _locate(referee: Referee, character: Character) -> tuple[Referee | None, Combatant]:
    """Return the table where a character sits, if any, and their sheet."""
    if character.seated_at:
        there = await referee.visit(character.guild, character.seated_at)
        if character.seat in there.table.seats:
            return there, there.state[character.seat]
        character = await characters.get(referee.db, character.id)  # recovering that table has just unseated them
    return None, character.unpack()


async def adopt(referee: Referee, user: int, sheet: Combatant) -> None:
    """Make a new character of a sheet that is already in this table's snapshot."""
    await _require_room(referee, user)
    sheet.player = True
    character = await characters.add_seated(referee.db, referee.table, user, sheet)
    referee.table.seats[sheet.id] = Seat(character, user, sheet.name)


async def _require_room(referee: Referee, user: int) -> None:
    if await characters.count(referee.db, user, referee.table.guild) >= MOST_CHARACTERS:
        raise Refusal(f"One person can have {MOST_CHARACTERS} characters in a server. `/character delete` makes room.")


async def require_new_name(referee: Referee, name: str) -> None:
    if any(fold(taken) == fold(name) for taken in await own(referee)):
        raise Refusal(f"You already have a character called {bold(name)}. `/join` seats them; or choose another name.")


async def create(referee: Referee, system: AnySystem, name: str, stats: str | None, template: Template | None) -> None:
    table, sheet = referee.table, sheets.new_sheet(system, name, stats, template)
    await require_new_name(referee, sheet.name)
    await _require_room(referee, referee.user)
    sheet.player = True
    character = await characters.add(referee.db, table.guild, referee.user, system, sheet)
    unused = table.state.encounter is None and not table.state.combatants
    if system is not table.system and unused and (referee.is_gm or not table.gms):  # a change of game ends undo
        table.system, table.state, referee.sealed = system, system.State(), True
    if system is not table.system:
        referee.whisper(
            f"{sheet} is made. This table plays {table.system.TITLE}, so `/join` at one with {system.TITLE}."
        )
    elif _is_closed(referee):
        referee.whisper(f"{sheet} is made, but not seated. {_CLOSED}")
    else:
        await _welcome(referee, character, sheet)


async def take_ready_made(referee: Referee, hero: Template) -> None:
    """The caller's own character of that name comes along; a second copy at the table gets a number."""
    mine = {fold(name): each for name, each in (await own(referee)).items()}
    known = mine.get(fold(hero.name))
    taken = {fold(each.name) for each in referee.state.combatants}
    if seated := [each for each in referee.table.characters(referee.user) if each.template == hero.name]:
        raise Refusal(f"{seated[0]} is already at this table.")
    if known and known.system == referee.table.system.KEY and not known.seated_at and fold(hero.name) not in taken:
        await join(referee, known)
        return
    if _is_closed(referee):
        raise Refusal(_CLOSED)
    names = (hero.name if copy == 1 else f"{hero.name} {copy}" for copy in range(1, 1_000))
    name = next(name for name in names if fold(name) not in taken and fold(name) not in mine)
    await create(referee, referee.table.system, name, None, hero)


async def join(referee: Referee, character: Character) -> None:
    table = referee.table
    if character.seated_at == table.id:
        raise Refusal(f"{bold(character.name)} is already at this table.")
    if character.system != table.system.KEY:
        raise Refusal(
            f"{bold(character.name)} is a character for another system; this table plays {table.system.TITLE}."
        )
    there, sheet = await _locate(referee, character)
    if there and there.state.fighting:
        raise Refusal(
            f"{bold(character.name)} is in a fight in <#{there.table.id}>. "
            "`/leave` with their name as `who` takes them out of it, from any channel."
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


async def move(there: Referee, here: Referee, sheet: Combatant) -> None:
    """Bring a character or an NPC from one table to another, with their standing orders."""
    seat = there.table.seats.get(sheet.id)
    orders = there.table.plans.orders_of(Subject.of(sheet))
    there.tell(f"🚪 {sheet} leaves for <#{here.table.id}>.")
    there.sealed |= not seat  # nothing says where an NPC is now, so undo there would make two of them
    await unseat(there, sheet)
    sheet = sheet.model_copy(deep=True)
    sheet.id = here.table.new_id()
    here.tell(f"🪑 {sheet} joins the table.")
    here.apply(Arrive(combatant=sheet))
    if seat:
        await occupy(here, seat.character, seat.user, sheet)
    here.table.plans.orders += [order.model_copy(update={"subject": Subject.of(sheet)}) for order in orders]


async def leave(referee: Referee, sheet: Combatant) -> None:
    if not sheet.player:
        raise Refusal(f"{sheet} is an NPC. `/npc remove` takes them away.")
    referee.tell(f"🚪 {sheet} leaves the table.")
    await unseat(referee, sheet)


async def leave_named(referee: Referee, who: str | None) -> None:
    """Unseat those whom `who` names here, or else a character of the caller's that sits in another channel."""
    table, mine = referee.table, await own(referee)
    elsewhere = {name: each for name, each in mine.items() if each.seated_at not in (None, table.id)}
    try:
        named = referee.actors(who) if who else table.characters(referee.user)
    except UnknownName:
        if not who or not elsewhere:
            raise
        await _call_home(referee, pick(who, elsewhere, "character of yours here or at another table"))
        return
    if not named and not referee.is_gm and not elsewhere:
        raise Refusal("You have no character at this table.")
    if not who and len(named) != 1:
        raise Refusal("Say `who` leaves. That can be a character of yours in another channel, too.")
    for sheet in [each for each in named if each.player] or named:
        await leave(referee, sheet)


async def unseat(referee: Referee, sheet: Combatant) -> None:
    """Take a sheet from the table. Orders wait for someone who may come back to the fight."""
    table = referee.table
    referee.apply(Depart(who=(sheet.id,)))
    if table.state.has_departed(sheet.id):
        table.plans.queues.pop(sheet.id, None)
    else:
        table.plans.drop(sheet)
    if seat := table.seats.pop(sheet.id, None):
        await characters.unseat(referee.db, seat.character, table.system, sheet)


async def delete(referee: Referee, id_: int) -> None:
    character = next((each for each in (await own(referee)).values() if each.id == id_), None)
    if not character:
        raise Refusal("That character is no longer yours. `/character list` shows those that are.")
    there, sheet = await _locate(referee, character)
    if there:
        await leave(there, sheet)
    await characters.delete(referee.db, character.id)
    referee.whisper(f"{bold(character.name)} is deleted.")


async def give(referee: Referee, sheet: Combatant, user: int) -> None:
    """Hand a seat to another player. Only its owner gives a character up: anyone else hands over a copy."""
    table, seat = referee.table, referee.table.seats.get(sheet.id)
    if table.owner(sheet) == user:
        raise Refusal(f"{sheet} is already theirs.")
    referee.tell(f"🤝 {sheet} is now played by {mention(user)}.")
    if not seat:
        await adopt(referee, user, sheet)
    else:
        await _require_room(referee, user)
        await characters.give(referee.db, seat.character, user)
        table.seats[sheet.id] = replace(seat, user=user)
        if seat.user != referee.user:
            await characters.add(referee.db, table.guild, seat.user, table.system, _off_the_table(table, sheet))
            referee.tell(f"-# {mention(seat.user)} keeps a {sheet} of their own, which `/join` seats.")
            referee.notified.add(seat.user)
    table.plans.drop(sheet)


async def occupy(referee: Referee, character: int, user: int, sheet: Combatant) -> None:
    """Record that a sheet in this table's snapshot is a user's character."""
    referee.table.seats[sheet.id] = Seat(character, user, sheet.name)
    await characters.seat(referee.db, character, referee.table.id, sheet.id)


def _off_the_table(table: Table, sheet: Combatant) -> Combatant:
    """Return a copy of a sheet as it would be on leaving, with nothing that ties it to this fight."""
    state = table.state.model_copy(deep=True)
    copy: Combatant = state[sheet.id]
    table.system.apply(state, Depart(who=(sheet.id,)), table.rules, Cup(RandomDice(0)))
    return copy


def _is_closed(referee: Referee) -> bool:
    return referee.state.fighting and not referee.table.options.newcomers and not referee.is_gm


async def _call_home(referee: Referee, character: Character) -> None:
    there, sheet = await _locate(referee, character)
    if there:
        await leave(there, sheet)
    referee.whisper(f"{sheet} has left <#{character.seated_at}>. `/join` seats them here.")


async def _welcome(referee: Referee, character: Character, sheet: Combatant) -> None:
    table = referee.table
    # Someone who last sat here takes the same seat, so that undo knows them for the same character.
    sheet.id = character.seat if character.seat and character.table == table.id else table.new_id()
    referee.tell(f"🪑 {sheet} joins the table, played by {mention(referee.user)} · {sheet.summary()}")
    referee.apply(Arrive(combatant=sheet))
    await occupy(referee, character.id, referee.user, sheet)
    if table.options.deadline or "defense" in table.system.QUESTIONS:
        referee.rows.append(cards.default_answer(table, sheet))


async def _welcome_back(referee: Referee, character: Character, seat: int) -> None:
    """Seat someone as they left this fight, whatever has become of their sheet since."""
    there, meanwhile = await _locate(referee, character)
    if there:
        there.tell(f"🚪 {meanwhile} leaves for <#{referee.table.id}>.")
        await unseat(there, meanwhile)
    start = len(referee.lines)
    referee.apply(Return(who=seat))
    sheet = referee.state[seat]
    referee.lines.insert(start, f"🪑 {sheet} is back in the fight, as they left it · {sheet.summary()}")
    await occupy(referee, character.id, referee.user, sheet)
    if character.table != referee.table.id:
        referee.whisper(
            f"What happened to {sheet} at other tables does not count in this fight. This was their sheet there:",
            typed(stats_line(meanwhile.stats())),
        )
