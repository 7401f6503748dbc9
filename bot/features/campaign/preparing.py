"""Making a prepared encounter of a table or of a list of foes, and setting one up again."""

from copy import deepcopy
from dataclasses import replace

from bot.features.characters import sheets
from bot.features.fight import loot, npcs
from bot.files.prepared_files import Prepared
from bot.session.context import Context
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.store.tables import Loaded
from bot.table import Table
from rules.auto import headcount
from rules.auto.plans import Plans, Subject
from rules.chance import RandomDice
from rules.data import to_plain
from rules.engine.commands import Arrive, Depart, End, Start
from rules.engine.scene import MOST_COMBATANTS, Hiding
from rules.errors import OverLimit, Refusal
from rules.game import AnyGame
from rules.names import fold, numbered_names
from rules.sheets.combatant import PARTY, Combatant
from rules.text import Line, Text, some


def rehearsal(context: Context, game: AnyGame, *, with_party: bool = False) -> Referee:
    """Return a referee at a copy of the caller's table, with a new encounter open. Nothing there is saved or told."""
    table = replace(context.table.copy(), plans=deepcopy(context.table.plans), gms={context.user})
    if not with_party or game is not table.game:
        table = replace(table, game=game, state=game.State(), seats={}, plans=Plans())
    referee = Referee(context.db, Loaded(table), replace(context.caller, asked_in=None), context.now, RandomDice())
    if table.state.encounter is not None:
        referee.apply(End())
    referee.apply(Start())
    return referee


async def from_lists(context: Context, game: AnyGame, foes: str | None, hidden_foes: str | None) -> Referee:
    scratch = rehearsal(context, game)
    for names, hidden in ((foes, False), (hidden_foes, True)):
        if names:
            await npcs.add_listed(scratch, names, hidden=hidden)
    return scratch


def as_it_stands(context: Context) -> Table:
    if context.caller.asked_in or context.state.encounter is None:
        raise Refusal("No encounter is open in this channel to save. List its `foes`, or open one and set it up.")
    return context.table.copy()


def capture(table: Table, name: str, intro: str) -> Prepared:
    """Make a prepared encounter of a table, which has to be a copy: its foes are taken out."""
    state, scene = table.state, table.state.scenery()
    party, scene.loot = state.party(), loot.of_this_encounter(state)
    foes = [Hiding(sheet=each, at=each.whereabouts) for each in state.leavers() if each.status != "dead"]
    if len(foes) + len(state.hiding) > MOST_COMBATANTS:
        raise OverLimit(f"A prepared encounter holds {MOST_COMBATANTS} foes at most.")
    if not (foes or state.hiding or intro) and scene == type(scene)():
        raise Refusal("There is nothing to save yet. Add foes with `/npc add`, or list them in `foes`.")
    party_at = party[0].whereabouts if party else None
    table.rehearse(Depart(who=tuple(each.sheet.id for each in foes)))  # which sheds all that belongs to this fight
    for place, each in enumerate(state.hiding, 1):
        each.sheet.id = -place
    scene.hiding = [*foes, *state.hiding]
    hidden = [each.sheet.id for each in state.hiding]
    plans = _plans_for(table.plans, [each.sheet for each in scene.hiding])
    snapshot = to_plain(scene)
    return Prepared(
        name=name, system=table.game.KEY, intro=intro, snapshot=snapshot, hidden=hidden, party_at=party_at, plans=plans
    )


def set_up(referee: Referee, encounter: Prepared) -> list[Line]:
    """Lay a prepared encounter out around the party, in one that has just opened. Returns the dice that were rolled."""
    table, scene = referee.table, encounter.scene()
    table.game.set_scene(table.state, scene, encounter.party_at)
    table.state.treasure = scene.loot
    referee.record(Happened.ADDED_TO_SHEETS)
    rolls, arrivals, new_ids = [], [], {}
    for each in scene.hiding:
        foe = each.sheet
        foe.unrolled = dict(foe.rolled)
        rolls += sheets.roll_numbers(foe, referee.cup)
        if foe.id in encounter.hidden:
            table.state.hiding.append(each)
            continue
        taken = [who.name for who in table.state.combatants]
        if fold(foe.name) in map(fold, taken):
            [foe.name] = numbered_names(foe.name, 1, taken)
        new_ids[foe.id] = table.new_id()
        foe.id = new_ids[foe.id]
        referee.apply(Arrive(combatant=foe, at=each.at))
        arrivals.append(foe)
    if arrivals:
        referee.tell(Text("👹 {} {} here.", some(arrivals, 25), "is" if len(arrivals) == 1 else "are"))
    _take_up(table.plans, encounter.plans, new_ids)
    return rolls


def with_foes(encounter: Prepared, total: int) -> Prepared:
    """Return the encounter with so many foes. A newcomer starts in hiding if the one whom it copies does."""
    scene, hidden = encounter.scene(), list(encounter.hidden)
    foes = [each.sheet for each in scene.hiding]
    change = headcount.change_to(replace(scene, combatants=foes), total)
    spare = {each.id for each in change.spare}
    for id_, foe in enumerate(change.more, max(each.id for each in foes) + 1):
        hidden += [id_] if foe.id in encounter.hidden else []
        foe.id = id_
    scene.hiding = [each for each in scene.hiding if each.sheet.id not in spare]
    scene.hiding += [Hiding(sheet=foe, at=None) for foe in change.more]
    return replace(encounter, snapshot=to_plain(scene), hidden=[id_ for id_ in hidden if id_ not in spare])


def _plans_for(plans: Plans, foes: list[Combatant]) -> Plans:
    """Return the plans that cover these foes. A focus on one character of the party means nothing next time."""

    def is_theirs(subject: Subject) -> bool:
        return subject.key != PARTY and any(map(subject.covers, foes))

    return Plans(
        orders=[each for each in plans.orders if is_theirs(each.subject)],
        autopilot=[each for each in plans.autopilot if is_theirs(each)],
        focuses=[each for each in plans.focuses if is_theirs(each.subject) and isinstance(each.on, str)],
    )


def _take_up(plans: Plans, prepared: Plans, new_ids: dict[int, int]) -> None:
    def here(subject: Subject) -> Subject:
        return replace(subject, key=new_ids.get(subject.key, 0)) if isinstance(subject.key, int) else subject

    orders = [replace(each, subject=here(each.subject)) for each in prepared.orders]
    replaced = {(each.subject, each.question, each.below) for each in orders}
    plans.orders = [each for each in plans.orders if (each.subject, each.question, each.below) not in replaced] + orders
    plans.autopilot = list(dict.fromkeys([*plans.autopilot, *map(here, prepared.autopilot)]))
    focuses = [replace(each, subject=here(each.subject)) for each in prepared.focuses]
    plans.focuses = [each for each in plans.focuses if each not in focuses] + focuses
