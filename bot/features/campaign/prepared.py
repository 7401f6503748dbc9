"""GMs' prepared encounters. They are spoilers, so each is for whoever saved it and their co-GMs."""

from collections import Counter
from collections.abc import Sequence

from bot.features.campaign import preparing
from bot.features.characters import sheets
from bot.features.fight import encounters, loot
from bot.files.prepared_files import Prepared
from bot.render.controls import key
from bot.session import sharing
from bot.session.context import Context
from bot.session.referee import Referee, require_room
from bot.store import tables
from bot.store.library.shelf import PREPARED, Saved
from bot.table import Table
from bot.table.settings import Pace
from bot.views.hidden_foes import as_the_gm_knows
from rules.auto.plans import Plans
from rules.data import from_json, to_json
from rules.errors import NotAllowed, OverLimit, Refusal
from rules.game import AnyGame
from rules.names import fold, pick, pick_whole, tidy
from rules.sheets.combatant import Combatant
from rules.text import Text, Words, bold, counted, dotted, joined, mention, narration, note, some, title, typed
from rules.text.english import listed

MOST_PREPARED = 200


async def usable(context: Context) -> dict[str, Saved]:
    """Return the caller's own and their co-GMs', and then those of anyone who has appointed them a GM."""
    found: dict[str, Saved] = {}
    offered = await PREPARED.offered_to(context.db, context.user, context.table.guild)
    for each in (*await _shared(context), *offered):
        found.setdefault(fold(each.name), each)
    return {each.name: each for each in found.values()}


async def find(context: Context, name: str) -> Prepared:
    if not (known := await usable(context)):
        raise Refusal(
            "You have no prepared encounter called {}, nor any other. `/encounter save` makes one.", bold(name)
        )
    return read(pick(name, known, "prepared encounter"))


def read(saved: Saved) -> Prepared:
    return from_json(Prepared, saved.text)


async def make(
    context: Context, name: str, foes: str | None, hidden_foes: str | None, intro: str | None, system: str | None
) -> tuple[Prepared, list[Words]]:
    """Return the encounter that `/encounter save` describes, and any doubts about how it was read."""
    _require_keeper(context)
    name, game = tidy(name), context.game_named(system)
    if not (foes or hidden_foes):
        if game is not context.table.game:
            raise Refusal(f"The encounter here is for {context.table.game.TITLE}, so leave `system` out.")
        return preparing.capture(preparing.as_it_stands(context), name, intro or ""), []
    scratch = await preparing.from_lists(context, game, foes, hidden_foes)
    everyone = [*scratch.state.combatants, *(each.sheet for each in scratch.state.hiding)]
    if allies := scratch.state.party():
        raise Refusal("{} would be in the party, and a prepared encounter holds only foes.", some(allies))
    blank = game.Sheet(id=0, name="").stats()
    plain = [each for each in everyone if not each.template and each.stats() == blank]
    doubts = [Text("No template is called {}, so the sheet is the default one.", some(plain))] if plain else []
    return preparing.capture(scratch.table, name, intro or ""), sheets.warnings(doubts)


async def replaced_by(context: Context, new: Sequence[Prepared]) -> list[Prepared]:
    """Return the encounters that would be lost by saving these. Refuse any that could not be started."""
    old = await _room_for(context, new)
    for each in new:
        require_room(len(to_json(each)))
        try:
            preparing.set_up(preparing.rehearsal(context, each.game), each)
        except Refusal as refusal:
            raise Refusal("{} can't be set up. {}", bold(each.name), refusal) from None
    return [read(saved) for each in new for saved in old.get(fold(each.name), [])[:1] if saved.text != to_json(each)]


async def save(context: Context, new: Sequence[Prepared]) -> None:
    """Keep encounters. A replacement stays with the old one's owner."""
    old = await _room_for(context, new)
    for each in new:
        owners = [saved.owner for saved in old.get(fold(each.name), [])] or [context.user]
        PREPARED.save(context.db, context.table.guild, [Saved(owner, each.name, to_json(each)) for owner in owners])


async def start(
    referee: Referee, prepared: str, game: AnyGame | None, name: str | None, pace: Pace | None, source: int | None
) -> None:
    encounters.take_charge(referee)
    encounter = await find(referee, prepared)
    party_plays = referee.table.game if referee.state.party() and not source else None
    if other := next((each for each in (game, party_plays) if each and each is not encounter.game), None):
        raise Refusal("{} is for {}, and not for {}.", bold(encounter.name), encounter.game.TITLE, other.TITLE)
    referee.hide_options()  # its name may give it away
    referee.narrate(encounter.intro)
    await encounters.start(referee, encounter.game, name, pace, source)
    rolls = preparing.set_up(referee, encounter)
    referee.whisper(Text("{} is set up.", bold(encounter.name)), *_contents(encounter), *rolls)
    if not referee.state.party():
        referee.whisper("⚠️ The party is not here. `/table open from:` brings it from another channel.")


def rehearsed(context: Context, encounter: Prepared) -> Table:
    """Return a copy of the caller's table, with a prepared encounter set up around the party as it stands."""
    if encounter.game is not context.table.game:
        titles = encounter.game.TITLE, context.table.game.TITLE
        raise Refusal("{} is for {}, and the party plays {}.", bold(encounter.name), *titles)
    scratch = preparing.rehearsal(context, encounter.game, with_party=True)
    preparing.set_up(scratch, encounter)
    return scratch.table


def fingerprint(encounter: Prepared) -> str:
    """Return an id for a button, which no longer fits once the encounter is changed."""
    return key(to_json(encounter))


async def with_foes(context: Context, wanted: str, total: int) -> Prepared:
    """Return the encounter that has this fingerprint, with so many foes."""
    for each in map(read, (await usable(context)).values()):
        if fingerprint(each) == wanted:
            return preparing.with_foes(each, total)
    raise Refusal("That prepared encounter has changed since this forecast, or is gone. Run `/simulate` again.")


def describe(encounter: Prepared) -> list[Words]:
    return [
        title(dotted(typed(encounter.name), encounter.game.TITLE)),
        *narration(encounter.intro),
        *_contents(encounter),
    ]


async def overview(context: Context) -> list[Words]:
    _require_keeper(context)
    lines: list[Words] = [title("Your prepared encounters")]
    for each in map(read, (await usable(context)).values()):
        lines.append(dotted(bold(each.name), each.game.TITLE, counted(len(each.snapshot.get("hiding", [])), "foe")))
    if len(lines) == 1:
        lines.append("There are none yet. `/encounter save` makes one.")
    lines.append(note("`/encounter list name:` shows one, and `/encounter start prepared:` runs it."))
    shared = set(await _shared(context))
    if others := [each for each in await removable(context) if each not in shared]:
        lines.append("**Other GMs'**, which you can delete since you have Manage Server")
        lines.append(joined((Text("{} ({})", typed(each.name), mention(each.owner)) for each in others), " · "))
    return lines


async def to_export(context: Context, name: str | None) -> list[Prepared]:
    if name:
        return [await find(context, name)]
    if not (known := await usable(context)):
        raise Refusal("You have no prepared encounter. `/encounter save` makes one.")
    return list(map(read, known.values()))


async def removable(context: Context) -> list[Saved]:
    """Return the encounters that the caller may delete: with Manage Server, everyone's."""
    if context.caller.manages_server:
        return await PREPARED.of_guild(context.db, context.table.guild)
    return await _shared(context)


async def removable_names(context: Context) -> list[str]:
    return [each.name for each in await removable(context)]


async def to_delete(context: Context, text: str, owner: int | None) -> list[Saved]:
    """Return the copies of the encounter that `text` names. The caller's comes before other people's."""
    candidates = [each for each in await removable(context) if owner in (None, each.owner)]
    name = pick_whole(text, {each.name: fold(each.name) for each in candidates}, "prepared encounter")
    if owner is None and (mine := sharing.copies(await _shared(context)).get(name)):
        return mine
    namesakes = [each for each in candidates if fold(each.name) == name]
    sharing.require_alike(namesakes, namesakes[0].name)
    return namesakes


def delete(context: Context, copies: list[Saved]) -> None:
    PREPARED.delete(context.db, context.table.guild, copies)


def _require_keeper(context: Context) -> None:
    if not context.is_gm and not context.caller.manages_server:
        raise NotAllowed("Prepared encounters are for GMs and anyone with Manage Server. `/table open` makes you a GM.")


async def _shared(context: Context) -> list[Saved]:
    return await PREPARED.shared_with(context.db, context.user, context.table.guild, sharing.table_at(context))


async def _room_for(context: Context, new: Sequence[Prepared]) -> dict[str, list[Saved]]:
    _require_keeper(context)
    tables.accept_seat(context.db, context.table, context.user)
    old, names = sharing.copies(await _shared(context)), Counter(fold(each.name) for each in new)
    if twice := [each for each in new if names[fold(each.name)] > 1]:
        raise Refusal("{} is in the file twice, and each encounter needs its own name.", bold(twice[0].name))
    if len({*old, *names}) > max(MOST_PREPARED, len(old)):
        raise OverLimit(
            f"You and your co-GMs can keep {MOST_PREPARED} prepared encounters at most. `/encounter delete` makes room."
        )
    return old


def _contents(encounter: Prepared) -> list[Words]:
    scene, lines = encounter.scene(), list[Words]()
    for label, hidden in (("👹 Foes", False), ("🙈 In hiding", True)):
        if foes := [_foe(each.sheet) for each in scene.hiding if (each.sheet.id in encounter.hidden) == hidden]:
            lines.append(Text("{}: {}.", label, some(foes, 25)))
    has_map = scene.scenery() != encounter.game.State()
    extras = [name for name, has in (("its map", has_map), ("the foes' orders", encounter.plans != Plans())) if has]
    return [*lines, *loot.listing(scene), *([note("With {}.", listed(extras))] if extras else [])]


def _foe(foe: Combatant) -> Words:
    dice = [f"{key} {text}" for key, text in foe.rolled.items()]
    return Text("{} ({})", as_the_gm_knows(foe), typed(", ".join(dice))) if dice else as_the_gm_knows(foe)
