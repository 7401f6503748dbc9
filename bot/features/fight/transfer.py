"""Setting up a table from a file."""

from bot.features.characters import seating
from bot.features.fight import encounters
from bot.features.library import homebrew
from bot.files.table_files import Imported, planned_ids, read
from bot.session.context import Context
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.store import characters
from bot.table.settings import TableSettings
from rules.errors import Refusal
from rules.text import Text, listed, mention, some


def require_vacant(context: Context) -> None:
    if context.table.gms:
        context.require_gm()
    if context.state.fighting:
        raise Refusal("A fight is running here. `/encounter end` it first, or import into another channel.")
    if context.state.loot:
        raise Refusal("The loot here would be lost. Share it out with `/loot` first, or import into another channel.")


async def import_(referee: Referee, text: str | Imported) -> None:
    """Set a file's table up here. Reading a large one is slow, so a caller may `read` it beforehand."""
    require_vacant(referee)
    table = referee.table
    source, owners, edited = read(text) if isinstance(text, str) else text
    appointed = sorted(source.gms - table.gms - {referee.user})
    encounters.clear(referee, source.game)
    characters.forget_seats(referee.db, table.id)  # the file brings ids of its own
    kept = {name: value for name, value in table.settings.items() if name in TableSettings.model_fields}
    source.clock.away |= table.clock.away
    table.state, table.plans, table.clock = source.state, source.plans, source.clock
    table.plans.pressed = None  # a file can't press a button
    table.settings = source.settings | kept
    table.gms |= source.gms | {referee.user}
    table.last_id = max([table.last_id, *(each.id for each in table.state.combatants), *planned_ids(table.plans)])
    for id_, user in owners.items():
        await seating.adopt(referee, user, table.state[id_])
    referee.record(Happened.IMPORTED)
    referee.hide_options()
    referee.report.notified = {*appointed, *owners.values()} - {referee.user}
    names = some(table.state.combatants) or "nobody seated"
    referee.tell(Text("📥 A table is imported ({}), with {}. Its characters are copies.", table.game.TITLE, names))
    homebrew.take_over(referee, source.packs)
    if appointed:
        referee.tell(Text("🎩 That makes a GM here of {}. `/table gm` can undo it.", listed(map(mention, appointed))))
    for user in dict.fromkeys(owners.values()):
        theirs = some(table.characters(user))
        referee.tell(Text("🤝 {} now has {} among their characters.", mention(user), theirs))
    if differing := [f"`{name}`" for name, value in kept.items() if source.settings.get(name, value) != value]:
        referee.whisper(f"This channel keeps its own {listed(differing)}, and not the file's. See `/table show`.")
    if table.state.encounter is not None and not table.state.fighting:
        await encounters.offer_own_foes(referee)
    if edited:
        referee.whisper(
            "The file's `combatants` differ from its `table`, which is what I read. `/gm set` changes a sheet."
        )
