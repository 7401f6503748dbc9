"""Players' characters: making them, and moving them to and from tables."""

from dataclasses import replace

from bot import cards, sheets
from bot.referee import Referee
from bot.store import characters
from bot.store.characters import Character
from bot.table import Seat
from bot.text import mention
from rules.commands import Arrive, Depart
from rules.errors import Refusal
from rules.marks import bold
from rules.names import fold, pick
from rules.plans import Subject
from rules.scene import Combatant
from rules.system import AnySystem, Template

MOST_CHARACTERS = 500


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
    if character.seated_at is None:
        return character.unpack()
    sheet: Combatant = (await referee.visit(character.guild, character.seated_at)).state[character.seat or 0]
    return sheet


async def register(referee: Referee, user: int, system: AnySystem, sheet: Combatant) -> int:
    """Store a new character, unseated."""
    await _require_room(referee, user)
    sheet.player = True
    return await characters.add(referee.db, referee.table.guild, user, system, sheet)


async def adopt(referee: Referee, user: int, sheet: Combatant) -> None:
    """Make a new character of a sheet that is already in this table's snapshot."""
    await _require_room(referee, user)
    sheet.player = True
    character = await characters.add_seated(referee.db, referee.table, user, sheet)
    referee.table.seats[sheet.id] = Seat(character, user, sheet.name)


async def _require_room(referee: Referee, user: int) -> None:
    if len(await characters.of_user(referee.db, user, referee.table.guild)) >= MOST_CHARACTERS:
        raise Refusal(f"One person can have {MOST_CHARACTERS} characters in a server. `/character delete` makes room.")


async def require_new_name(referee: Referee, name: str) -> None:
    if any(fold(taken) == fold(name) for taken in await own(referee)):
        raise Refusal(f"You already have a character called {bold(name)}. `/join` seats them; or choose another name.")


async def create(referee: Referee, system: AnySystem, name: str, stats: str | None, template: Template | None) -> None:
    table, sheet = referee.table, sheets.new_sheet(system, name, stats, template)
    await require_new_name(referee, sheet.name)
    character = await register(referee, referee.user, system, sheet)
    if system is not table.system and table.state.encounter is None and not table.state.combatants:
        table.system, table.state, referee.sealed = system, system.State(), True
    if system is table.system:
        await _welcome(referee, character, sheet)
    else:
        referee.whisper(
            f"{sheet} is made. This table plays {table.system.TITLE}, so `/join` at one with {system.TITLE}."
        )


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
    if character.seated_at is None:
        await _welcome(referee, character.id, character.unpack())
        return
    there = await referee.visit(character.guild, character.seated_at)
    if there.state.fighting:
        raise Refusal(f"{bold(character.name)} is in a fight in <#{there.table.id}>. `/leave` there first.")
    await move(there, referee, there.state[character.seat or 0])


async def move(there: Referee, here: Referee, sheet: Combatant) -> None:
    """Bring a character or an NPC from one table to another, with their standing orders."""
    seat = there.table.seats.get(sheet.id)
    orders = [order for order in there.table.plans.orders if order.subject == Subject.of(sheet)]
    there.tell(f"🚪 {sheet} leaves for <#{here.table.id}>.")
    await unseat(there, sheet)
    sheet = sheet.model_copy(deep=True)
    here.tell(f"🪑 {sheet} joins the table.")
    await _seat(here, seat.character if seat else None, seat.user if seat else 0, sheet)
    here.table.plans.orders += [order.model_copy(update={"subject": Subject.of(sheet)}) for order in orders]


async def leave(referee: Referee, sheet: Combatant) -> None:
    if not sheet.player:
        raise Refusal(f"{sheet} is an NPC. `/npc remove` takes them away.")
    referee.tell(f"🚪 {sheet} leaves the table.")
    await unseat(referee, sheet)


async def unseat(referee: Referee, sheet: Combatant) -> None:
    """Once a sheet has left it can change elsewhere, so undo stops here."""
    table = referee.table
    referee.apply(Depart(who=(sheet.id,)))
    referee.sealed = True
    table.plans.drop(sheet)
    if seat := table.seats.pop(sheet.id, None):
        await characters.unseat(referee.db, seat.character, table.system, sheet)


async def delete(referee: Referee, character: Character) -> Combatant:
    sheet = await sheet_of(referee, character)
    if character.seated_at:
        there = await referee.visit(character.guild, character.seated_at)
        await leave(there, sheet)
    await characters.delete(referee.db, character.id)
    return sheet


async def give(referee: Referee, sheet: Combatant, user: int) -> None:
    table = referee.table
    if table.owner(sheet) == user:
        raise Refusal(f"{sheet} is already theirs.")
    if seat := table.seats.get(sheet.id):
        await characters.give(referee.db, seat.character, user)
        table.seats[sheet.id] = replace(seat, user=user)
    else:
        await adopt(referee, user, sheet)
    table.plans.drop(sheet)
    referee.tell(f"🤝 {sheet} is now played by {mention(user)}.")


async def occupy(referee: Referee, character: int, user: int, sheet: Combatant) -> None:
    """Record that a sheet in this table's snapshot is a user's character."""
    referee.table.seats[sheet.id] = Seat(character, user, sheet.name)
    await characters.seat(referee.db, character, referee.table.id, sheet.id)


async def _welcome(referee: Referee, character: int, sheet: Combatant) -> None:
    referee.tell(f"🪑 {sheet} joins the table, played by {mention(referee.user)} · {sheet.summary()}")
    await _seat(referee, character, referee.user, sheet)
    if referee.table.options.deadline or "defense" in referee.table.system.QUESTIONS:
        referee.rows.append(cards.default_answer(referee.table, sheet))


async def _seat(referee: Referee, character: int | None, user: int, sheet: Combatant) -> None:
    sheet.id = referee.table.new_id()
    referee.apply(Arrive(combatant=sheet))
    if character:
        await occupy(referee, character, user, sheet)
