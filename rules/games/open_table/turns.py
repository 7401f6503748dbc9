"""Rounds and turns, in each of the four orders."""

from rules.engine.commands import Next
from rules.errors import NOBODY_STANDING, Refusal
from rules.games.open_table import initiative
from rules.games.open_table.sheet import Sheet
from rules.games.open_table.state import Play, Turn
from rules.sheets.combatant import PARTY
from rules.text import bold, heading, note, some, story

END_ROUND = "End Round"


def next_turn(play: Play, command: Next) -> None:
    state = play.state
    state.require_encounter()
    if command.parts and (done := [who for who in state.sharing_turn() if who.id in command.parts]):
        state.turns[-1].to_act = [id_ for id_ in state.turns[-1].to_act if id_ not in command.parts]
        play.say(story("✅ {} {} done.", some(done), "is" if len(done) == 1 else "are"))
        if state.up():
            run_out_conditions(play)
            return
    state.turns = [turn for turn in state.turns[:-1] if state.standing(turn.to_act)]
    if state.turns:
        play.say(story("↩️ Back to {}.", some(state.up())))
        return
    run_out_conditions(play)
    _begin_turn(play, _draw(play) if play.rules.order == "chits" else _next_in_order(play))


def give_turn(play: Play, who: Sheet) -> None:
    """End this turn and start theirs. It is the one that they had to come this round, if any."""
    state = play.state
    state.require_encounter()
    if not state.takes_turns(who):
        raise Refusal("{} is {} and can't take a turn.", who, "out of the fight" if who.fled else who.status)
    state.waiting += [each.id for each in state.sharing_turn()]
    state.turns = []
    run_out_conditions(play)
    if not state.fighting:
        _begin_round(play)
    if who.id in state.waiting:
        state.waiting.remove(who.id)
    _begin_turn(play, [who])


def interrupt(play: Play, who: Sheet) -> None:
    _begin_turn(play, [who])


def surprise(play: Play, side: str) -> None:
    play.state.surprising = play.state.side_to_surprise(side, before="the first turn")
    play.say(story("❗ The first round belongs to the {}.", bold(play.state.surprising)))


def take_place(play: Play, who: Sheet) -> None:
    """Let someone who arrives during a fight act in this round, and with their side if it is up."""
    sharing = play.state.sharing_turn()
    if sharing and (play.rules.order == "any" or sharing[0].side == who.side):
        play.state.turns[-1].to_act.append(who.id)
    elif play.state.fighting:
        play.state.waiting += _places(play, [who])


def follow_order(play: Play) -> None:
    """Bring the round into line with the table's order, and roll for whoever has no initiative in this fight."""
    state, in_a_bag = play.state, play.rules.order == "chits"
    if in_a_bag != state.in_a_bag:
        usual = {who.id: who.chits if state.in_a_bag else 1 for who in state.combatants}
        yet_to_act = [who for who in state.combatants if state.waiting.count(who.id) >= max(usual[who.id], 1)]
        state.waiting, state.in_a_bag = _places(play, yet_to_act), in_a_bag
    if state.fighting and play.rules.order == "rolled":
        initiative.roll_missing(play)


def run_out_conditions(play: Play) -> None:
    for who, condition in play.state.run_out():
        wear_off(play, who, condition)


def wear_off(play: Play, who: Sheet, condition: str) -> None:
    if condition in who.conditions:
        who.conditions.remove(condition)
        play.say(story("{} wears off {}.", bold(condition), who))


def _draw(play: Play) -> list[Sheet]:
    """Draw until a chit is somebody's."""
    state = play.state
    if not any(state.takes_turns(who) and who.chits for who in state.combatants):
        raise Refusal("Nobody who is standing has a chit. `/gm set` with `chits 2` gives some.")
    if not state.fighting:
        _begin_round(play)
    while True:
        bag = state.standing(state.waiting)
        drawn = play.cup.dice.draw([*(who.name for who in bag), END_ROUND])
        if drawn < len(bag):
            state.waiting.remove(bag[drawn].id)
            return [bag[drawn]]
        play.say(note(f"🔔 {END_ROUND} is drawn, and every chit goes back in the bag."))
        _begin_round(play)


def _next_in_order(play: Play) -> list[Sheet]:
    state = play.state
    if not any(map(state.takes_turns, state.combatants)):
        raise Refusal(NOBODY_STANDING)
    while not state.standing(state.waiting):
        _begin_round(play)
    group = passed = [who for who in state.combatants if who.id in state.waiting]
    if play.rules.order == "rolled":
        group = state.by_initiative(state.waiting)[:1]
        passed = [who for who in passed if state.rank(who) < state.rank(group[0])] + group
    elif play.rules.order == "sides":
        sides = [who.side for who in group if state.takes_turns(who)]
        group = passed = [who for who in group if who.side == (PARTY if PARTY in sides else sides[0])]
    ids = {who.id for who in passed}
    state.waiting = [id_ for id_ in state.waiting if id_ not in ids]
    return group


def _begin_round(play: Play) -> None:
    state = play.state
    if play.rules.reroll_initiative and state.fighting:
        state.initiatives = {}
    state.count_round()
    acting = [who for who in state.combatants if state.surprising in (None, who.side)]
    state.surprising = None
    state.waiting = _places(play, acting)
    play.say(heading(f"Round {state.round}"))
    run_out_conditions(play)
    follow_order(play)


def _begin_turn(play: Play, group: list[Sheet]) -> None:
    state = play.state
    standing = list(filter(state.takes_turns, group))
    for who in standing:
        state.count_turn(who)
    actor = group[0].id if len(group) == 1 else None
    state.turns.append(Turn(actor=actor, number=state.turns_begun, to_act=[who.id for who in group]))
    play.say(story("▶️ {} {} up.", some(standing), "is" if len(standing) == 1 else "are"))
    run_out_conditions(play)


def _places(play: Play, acting: list[Sheet]) -> list[int]:
    return [who.id for who in acting for _ in range(who.chits if play.rules.order == "chits" else 1)]
