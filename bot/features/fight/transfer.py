"""Setting up a table from a file."""

from bot.features.characters import seating
from bot.features.fight import encounters
from bot.features.library import homebrew
from bot.files.table_files import Imported, planned_ids, read
from bot.render.markdown import mention
from bot.session.context import Visit
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.store import characters
from bot.table.settings import TableSettings
from rules.errors import Refusal
from rules.text import listed, some


def require_vacant(visit: Visit) -> None:
    if visit.table.gms:
        visit.require_gm()
    if visit.state.fighting:
        raise Refusal("A fight is running here. `/encounter end` it first, or import into another channel.")
    if visit.state.loot:
        raise Refusal("The loot here would be lost. Share it out with `/loot` first, or import into another channel.")


async def import_(referee: Referee, text: str | Imported) -> None:
    """Set a file's table up here. Reading a large one is slow, so a caller may `read` it beforehand."""
    require_vacant(referee)
    table = referee.table
    source, owners, edited = read(text) if isinstance(text, str) else text
    appointed = sorted(source.gms - table.gms - {referee.user})
    await encounters.clear(referee, source.game)
    await characters.forget_seats(referee.db, table.id)  # the file brings ids of its own
    kept = {name: value for name, value in table.settings.items() if name in TableSettings.model_fields}
    source.clock.away |= table.clock.away
    table.state, table.plans, table.clock = source.state, source.plans, source.clock
    table.settings = source.settings | kept
    table.gms |= source.gms | {referee.user}
    table.last_id = max([table.last_id, *(each.id for each in table.state.combatants), *planned_ids(table.plans)])
    for id_, user in owners.items():
        await seating.adopt(referee, user, table.state[id_])
    referee.record(Happened.IMPORTED)
    referee.hide_options()
    referee.report.notified = {*appointed, *owners.values()} - {referee.user}
    names = some([str(each) for each in table.state.combatants]) or "nobody seated"
    referee.tell(f"📥 A table is imported ({table.game.TITLE}), with {names}. Its characters are copies.")
    homebrew.take_over(referee, source.packs)
    if appointed:
        referee.tell(f"🎩 That makes a GM here of {listed(map(mention, appointed))}. `/table gm` can undo it.")
    for user in dict.fromkeys(owners.values()):
        theirs = some([str(each) for each in table.characters(user)])
        referee.tell(f"🤝 {mention(user)} now has {theirs} among their characters.")
    if differing := [f"`{name}`" for name, value in kept.items() if source.settings.get(name, value) != value]:
        referee.whisper(f"This channel keeps its own {listed(differing)}, and not the file's. See `/table show`.")
    if table.state.encounter is not None and not table.state.fighting:
        await encounters.offer_own_foes(referee)
    if edited:
        referee.whisper(
            "The file's `combatants` differ from its `table`, which is what I read. `/gm set` changes a sheet."
        )
