"""Initiative, turns, the actions that they bring, and the Blaze of Glory that interrupts them."""

from typing import Literal

from rules.engine.commands import Next
from rules.errors import NOBODY_STANDING, Refusal
from rules.games.two_d10.combat.conditions import lose
from rules.games.two_d10.combat.harm import end_spell, kill, lose_work
from rules.games.two_d10.model.events import Announced, Initiative
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import ACTIONS, Casting, Loading, Rank
from rules.games.two_d10.model.state import Finishing, State, Turn


def surprise(play: Play, side: str) -> None:
    play.state.surprising = play.state.side_to_surprise(side, before="the first `/next`")
    play.tell(Announced("surprise", play.state.surprising))


def roll_initiative(play: Play) -> None:
    """Roll for all who have none yet. The broken and the dead make no rolls, so theirs waits."""
    state, rolls = play.state, []
    for who in state.combatants:
        if who.stance.rank is None and not (who.dead or who.broken):
            roll = play.roll(who, {"Agility": who.score("agility")})
            state.initiatives_rolled += 1
            who.stance.rank = Rank(who.side != state.surprising, -roll.total, not who.player, state.initiatives_rolled)
            rolls.append((who.stance.rank, who, roll))
    if rolls:
        play.tell(Initiative([(who, roll) for _, who, roll in sorted(rolls, key=lambda each: each[0])]))


def next_turn(play: Play, command: Next) -> None:
    state = play.state
    state.require_encounter()
    if not can_go_on(state):
        raise Refusal(NOBODY_STANDING)
    if not state.fighting:
        _start_fight(play)
    who = state.turn
    left = who.stance.actions if who and command.unasked else 0
    if state.turns:
        end_turn(play)
    pass_on(play)
    if who and left and not state.is_in_turn(who):
        who.stance.actions = left


def late_mover(state: State) -> Sheet | None:
    """Return whose turn the table ended with actions left. [R] They may move with them until someone else acts."""
    for who in state.combatants:
        if who.stance.actions and who.active and not (who.stance.triggered or state.is_in_turn(who)):
            return who
    return None


def _end_late_move(state: State) -> None:
    for who in state.combatants:
        if who.stance.actions and not state.is_in_turn(who):
            who.stance.actions = 0


def can_go_on(state: State) -> bool:
    return any(each.active for each in state.combatants)


def pass_on(play: Play) -> None:
    """Go back to an interrupted turn, or else on to the next in order who can act, if anyone can."""
    state = play.state
    while state.turn and state.turn.dead:
        end_turn(play)
    if state.turn:
        _resume(play)
        return
    if not (following := _next_able(state, after=state.reached)):
        if not (following := _next_able(state, after=None)):
            return
        _begin_round(play)
    state.reached, who = following
    _begin_turn(play, who, "turn")


def _next_able(state: State, after: Rank | None) -> tuple[Rank, Sheet] | None:
    return next(((rank, who) for rank, who in state.order() if (not after or rank > after) and who.active), None)


def give_turn(play: Play, who: Sheet) -> None:
    """Start their turn. The order then goes on from them."""
    state = play.state
    state.require_encounter()
    if not state.fighting:
        require_able(who)
        _start_fight(play)
    end_all_turns(play)
    require_able(who)
    state.reached = who.stance.rank
    _begin_turn(play, who, "given turn")


def interrupt(play: Play, who: Sheet) -> None:
    _begin_turn(play, who, "turn")


def end_turn(play: Play) -> None:
    state = play.state
    who = state[state.turns.pop().actor]
    who.stance.actions = 0
    for name in list(who.stance.unsustained):
        end_spell(play, who, name)
    if who.stance.blazing:
        kill(play, who)
    for each in state.combatants:
        each.stance.triggered = False
    run_out_conditions(play)


def end_all_turns(play: Play) -> None:
    """Cut short whatever is going on, an open question too."""
    state = play.state
    for frame in state.frames:
        if isinstance(frame, Finishing) and (who := state.get(frame.who)):
            lose_work(play, who)
    state.frames.clear()
    while state.turns:
        end_turn(play)


def blaze(play: Play, who: Sheet) -> None:
    if not play.state.fighting:
        raise Refusal("A Blaze of Glory is only for a fight. Outside one, a `/rest` gets you back up.")
    if who.fled:
        raise Refusal("{} has fled.", who)
    if who.status != "down":
        raise Refusal("A Blaze of Glory is for someone at 0 HP, and {} is {}.", who, "dead" if who.dead else "standing")
    who.hp, who.spell_points, who.stance.blazing = 1, who.max_spell_points, True
    for each in play.state.combatants:
        if each.stance.triggered and play.state.turns:
            each.stance.triggered = False
            play.state.turns[-1].deeds_on_hold.append(each.id)
    _begin_turn(play, who, "blazes")


def require_able(who: Sheet) -> None:
    if who.fled:
        raise Refusal("{} has fled.", who)
    if not who.active:
        hint = " In a fight, `/2d10 blaze` buys one last turn with their life." if who.status == "down" else ""
        raise Refusal("{} is {} and can't act.{}", who, "broken" if who.standing else who.status, hint)


def require_turn(state: State, who: Sheet) -> None:
    """Refuse an action out of turn. One that is in turn ends the chance of a late move."""
    state.require_fight("/next")
    _end_late_move(state)
    if not who.stance.triggered:
        hint = "`/2d10 trigger` sets off their readied action." if who.stance.readied and who.stance.reaction else ""
        state.require_turn(who, idle="time for `/next`", hint=hint)


def spend(play: Play, who: Sheet, cost: int, what: str) -> None:
    """Pay actions, or the readied action. Outside a fight nobody counts."""
    stance = who.stance
    if not play.state.fighting:
        return
    if stance.triggered:
        if cost > 1:
            raise Refusal(f"A readied deed is one action, and {what} takes {cost}.")
        stance.triggered = False
    elif not stance.actions:
        raise Refusal("{} has no actions left. `/next` ends the turn.", who)
    elif cost > stance.actions:
        raise Refusal("{} takes {} actions, and {} has {} left.", what.capitalize(), cost, who, stance.actions)
    else:
        stance.actions -= cost


def count_attack(who: Sheet) -> None:
    require_attack(who)
    who.stance.attacks_made += 1


def require_attack(who: Sheet) -> None:
    if not who.attacks_left:
        raise Refusal("{} has no attack left this turn. Damaging spells and readied attacks count too.", who)


def can_begin(who: Sheet, cost: int) -> bool:
    """Return whether a spell or a load could start now, if need be running on into their next turn."""
    has_next_turn = not (who.stance.triggered or who.stance.blazing)
    return not who.stance.work and (cost <= who.actions_left or (has_next_turn and who.actions_left > 0))


def begin_work(play: Play, who: Sheet, work: Casting | Loading, cost: int, what: str) -> None:
    """Begin a spell or a load. It takes the actions that are left, and the rest from the turns to come."""
    stance = who.stance
    if stance.work:
        raise Refusal("{} has a spell or a load to finish first. It goes on as their next turn starts.", who)
    if stance.blazing and 0 < stance.actions < cost:
        raise Refusal("{} takes {} actions, which would outlast {}'s last turn.", what.capitalize(), cost, who)
    now = min(cost, stance.actions) if play.state.fighting and not stance.triggered else cost
    spend(play, who, now, what)
    stance.work, work.left = work, cost - now
    if not work.left:
        play.then(Finishing(who=who.id))


def _resume(play: Play) -> None:
    """Put play back exactly where it was before a Blaze of Glory."""
    turn = play.state.turns[-1]
    for each in play.state.combatants:
        each.stance.triggered = each.active and each.id in turn.deeds_on_hold
    turn.deeds_on_hold = []
    play.note(play.state[turn.actor], "resumed")


def _start_fight(play: Play) -> None:
    roll_initiative(play)
    _begin_round(play)


def _begin_round(play: Play) -> None:
    state = play.state
    state.count_round()
    play.tell(Announced("round", str(state.round)))
    run_out_conditions(play)


def run_out_conditions(play: Play) -> None:
    for who, condition in play.state.run_out():
        lose(play, who, condition)


def _begin_turn(play: Play, who: Sheet, how: Literal["turn", "given turn", "blazes"]) -> None:
    state, stance = play.state, who.stance
    _end_late_move(state)
    state.count_turn(who)
    state.turns.append(Turn(actor=who.id, number=state.turns_begun))
    stance.actions, stance.reaction, stance.attacks_made = ACTIONS, True, 0
    stance.readied, stance.triggered, stance.guarding = None, False, False
    stance.unsustained = list(stance.sustaining)
    play.note(who, how)
    run_out_conditions(play)
    if work := stance.work:
        spent = min(work.left, ACTIONS)
        stance.actions, work.left = ACTIONS - spent, work.left - spent
        play.note(who, "goes on", work.name, spent)
        if not work.left:
            play.then(Finishing(who=who.id))
