"""Everything else that actions are spent on: readying, loading, items, the coup de grace."""

from rules.campaign import dealings
from rules.campaign.commands import Give
from rules.dice import parse_formula
from rules.engine.commands import Use
from rules.engine.scene import present
from rules.errors import AlreadySo, OverLimit, Refusal
from rules.games.two_d10.combat.conditions import bestow
from rules.games.two_d10.combat.harm import heal, kill
from rules.games.two_d10.combat.turns import begin_work, require_able, require_attack, spend
from rules.games.two_d10.equipment.gear import Weapon
from rules.games.two_d10.model.commands import Ready
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import LONGEST_TRIGGER, Loading, Readied
from rules.games.two_d10.model.state import State
from rules.sheets.stats import find
from rules.text import bold

COUP_ACTIONS = 3


def ready(play: Play, who: Sheet, command: Ready) -> None:
    trigger = " ".join(command.trigger.split())
    if not 0 < len(trigger) <= LONGEST_TRIGGER:
        raise OverLimit(f"Say what sets it off, in {LONGEST_TRIGGER} characters at most.")
    if not can_ready(who):
        raise Refusal("{} can't ready an action now: it needs a reaction, and someone else's turn to come.", who)
    spend(play, who, 1, "readying")
    who.stance.readied = None
    if command.against is None:
        play.note(who, "readies", trigger)
    else:
        [target] = present([play.state[command.against]])
        if target is who:
            raise Refusal("{} can't ready an attack against themselves.", who)
        require_attack(who)
        play.note(who, "readies attack", trigger, others=[target])
    who.stance.readied = Readied(trigger=trigger, against=command.against)


def can_ready(who: Sheet) -> bool:
    return who.stance.reaction and not who.stance.blazing


def trigger(play: Play, who: Sheet) -> None:
    require_able(who)
    stance = who.stance
    if not stance.readied:
        raise Refusal("{} has no action readied. `/2d10 ready` does that, in their own turn.", who)
    if play.state.turn is who:
        raise Refusal("A readied action is set off in someone else's turn.")
    if not stance.reaction:
        raise Refusal("{} has already spent this round's reaction.", who)
    play.note(who, "triggers", stance.readied.trigger)
    stance.readied, stance.reaction, stance.triggered = None, False, True


def hold_back(play: Play, who: Sheet) -> None:
    if not who.stance.triggered:
        raise Refusal("{} has no triggered action to hold back.", who)
    who.stance.triggered = False
    play.note(who, "holds back")


def load(play: Play, who: Sheet, text: str | None) -> None:
    weapon = find(text, who.weapons, "weapon") if text else next(iter(unloaded(who)), None)
    if weapon is None:
        raise AlreadySo("{} has nothing that needs loading.", who)
    if not weapon.unloaded:
        raise AlreadySo("{} {}.", bold(weapon.name), "is already loaded" if weapon.load else "needs no loading")
    loading = Loading(name=weapon.name)
    begin_work(play, who, loading, max(weapon.load, 1), "loading it")
    if loading.left:
        play.note(who, "begins loading", weapon.name)
        play.note(who, "unfinished", number=loading.left)


def unloaded(who: Sheet) -> list[Weapon]:
    return [weapon for weapon in who.weapons if weapon.unloaded]


def finish_loading(play: Play, who: Sheet, loading: Loading) -> None:
    for weapon in who.weapons:
        if weapon.name == loading.name:
            weapon.unloaded = False
            play.note(who, "loaded", weapon.name)


def use(play: Play, who: Sheet, command: Use) -> None:
    item = find(command.item, who.items, "item")
    [target] = present([who if command.target is None else play.state[command.target]])
    if item.heals or item.effects:
        _require_at_hand(play.state, who, target)
    spend(play, who, 1, "using an item")
    who.spend_item(item)
    play.note(who, "uses", item.name, item.count, [target])
    if item.heals:
        heal(play, target, play.amount(who, parse_formula(item.heals)))
    bestow(play, target, item.effects)
    if not (item.heals or item.effects):
        play.state.ruling = True
        play.note(who, "ruling")


def give(play: Play, who: Sheet, command: Give) -> None:
    _require_at_hand(play.state, who, play.state[command.to])
    spend(play, who, 1, "handing something over")
    dealings.give(play, command)


def act(play: Play, who: Sheet, what: str) -> None:
    spend(play, who, 1, "that")
    play.state.ruling = True
    play.note(who, "acts", what)
    play.note(who, "ruling")


def coup(play: Play, who: Sheet, target: Sheet) -> None:
    if target.fled:
        raise Refusal("{} has fled.", target)
    if target.status != "down":
        raise Refusal(
            "A coup de grace is for someone who is down, and {} is {}.", target, "dead" if target.dead else "not"
        )
    _require_at_hand(play.state, who, target)
    spend(play, who, COUP_ACTIONS, "a coup de grace")
    play.note(who, "coup", others=[target])
    kill(play, target)


def _require_at_hand(state: State, who: Sheet, target: Sheet) -> None:
    if not state.in_sight(who, target):
        raise Refusal("A wall stands between {} and {}. {} has to `/move` to their side first.", who, target, who)
    if not state.at_hand(who, target):
        raise Refusal(
            "{} is too far away, at {}. {} has to `/move` there first.", target, bold(target.stance.place), who
        )
