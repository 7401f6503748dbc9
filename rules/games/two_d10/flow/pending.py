"""Working through the stack of unfinished business, until it is empty or someone has to choose."""

from rules.campaign.fates import get_away
from rules.engine.choices import Asking, Question, QuestionKind
from rules.errors import NO_QUESTION, Refusal
from rules.games.two_d10.combat import attack
from rules.games.two_d10.combat.actions import finish_loading
from rules.games.two_d10.combat.concentration import concentrate, lose_focus, lose_spell
from rules.games.two_d10.combat.harm import can_meet, drop_out
from rules.games.two_d10.combat.near_misses import push_through
from rules.games.two_d10.combat.saves import settle_save
from rules.games.two_d10.combat.spells import go_off
from rules.games.two_d10.combat.turns import roll_initiative
from rules.games.two_d10.field import movement, zone_moves
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import Casting
from rules.games.two_d10.model.state import (
    Against,
    Blow,
    Concentration,
    Engaging,
    Finishing,
    Fleeing,
    Frame,
    Going,
    LostSpells,
    Provoked,
    Saving,
    State,
    Strike,
    Wavering,
)
from rules.games.two_d10.model.zones import Zones
from rules.text import Text, Words, counted, typed

TAKE_STRESS, ACCEPT, ATTACK, PASS = "Take Stress", "Accept", "Attack", "Pass"

NearMiss = Blow | Saving | Wavering
_MAY_ASK = NearMiss | Provoked | LostSpells

QUESTIONS = {
    "near miss": QuestionKind([TAKE_STRESS, ACCEPT]),
    "opportunity attack": QuestionKind([ATTACK, PASS]),
    "readied attack": QuestionKind([ATTACK, PASS]),
    "lost spell": QuestionKind(names="spell"),
}


def asking(state: State, rules: HouseRules) -> Asking | None:
    if not (state.frames and isinstance(frame := state.frames[-1], _MAY_ASK) and still_stands(state, frame)):
        return None
    who = state[frame.who]
    if isinstance(frame, LostSpells):
        spells = who.stance.sustaining
        return Asking(frame.kind, who, spells) if frame.count < len(spells) else None
    kind = frame.kind if isinstance(frame, Provoked) else "near miss"
    return Asking(kind, who, QUESTIONS[kind])


def usual_answer(asked: Asking) -> str:
    return {"near miss": ACCEPT, "lost spell": next(iter(asked.options))}.get(asked.kind, PASS)


def question(state: State, rules: HouseRules) -> Question | None:
    if not (asked := asking(state, rules)):
        return None
    frame = state.frames[-1]
    who = state[frame.who]
    options: dict[str, Words]
    match frame:
        case Blow() | Saving() | Wavering():
            aim, bought, accepted = _stakes(state, frame)
            cost = Text("{}, and go to {} Stress of {}", bought, who.stress + 1, who.max_stress)
            text, options = Text("{} may take 1 Stress to {}", who, aim), {TAKE_STRESS: cost, ACCEPT: accepted}
        case Provoked():
            weapon = attack.reaction_weapon(state, frame)
            assert weapon
            options = {
                ATTACK: Text("spend the reaction{}", who.gm_only(Text(" ({})", typed(weapon.name)))),
                PASS: "keep the reaction",
            }
            an = "an" if frame.kind == "opportunity attack" else "their"
            text = Text("{} may make {} {} on {}", who, an, frame.kind, state[frame.target])
        case LostSpells():
            text = Text("{} must let {} go", who, counted(frame.count, "sustained spell"))
            options = dict.fromkeys(asked.options, "it ends")
    return Question(asked.kind, who, text, options, usual_answer(asked))


def answer(play: Play, text: str) -> None:
    asked = question(play.state, play.rules)
    if not asked:
        raise Refusal(NO_QUESTION)
    choice = asked.pick(text)
    match play.state.frames.pop():
        case Blow() | Saving() | Wavering() as frame:
            if choice == TAKE_STRESS:
                push_through(play, play.state[frame.who])
            else:
                play.note(play.state[frame.who], "accepts")
            _settle_near_miss(play, frame, bought=choice == TAKE_STRESS)
        case Provoked() as frame if choice == ATTACK:
            attack.react(play, frame)
        case Provoked() as frame:
            play.note(play.state[frame.who], "passes")
        case LostSpells() as frame:
            lose_spell(play, frame, choice)


def settle(play: Play) -> None:
    state = play.state
    while state.frames and not asking(state, play.rules):
        frame = state.frames.pop()
        if still_stands(state, frame):
            _carry_out(play, frame)
        else:
            _lapse(play, frame)
    if state.fighting:
        roll_initiative(play)


def keep_hand_dice(play: Play, who: Sheet) -> None:
    """Give the dice that they rolled by hand to those of their attack rolls that a question holds up."""
    work = who.stance.work
    rolls_for_spell = isinstance(work, Casting) and work.spell.base > 0 and not work.spell.save
    for frame in reversed(play.state.frames):
        if isinstance(frame, Strike | Finishing) and frame.who == who.id and not who.stance.blazing:
            hand = play.cup.take_out()
            play.cup.put_in(who.id, hand)
            if hand and (isinstance(frame, Strike) or rolls_for_spell):
                frame.faces = play.throw(who)


def _stakes(state: State, frame: NearMiss) -> tuple[Words, Words, Words]:
    """Return what the Stress is for, what it brings, and what comes of accepting. A foe's damage goes unsaid."""
    match frame:
        case Blow():
            return Text("hit {}", state[frame.target]), "hit with 1 degree", "miss"
        case Saving():
            return "make the save", "save", "fail, and take the damage" if frame.damage else "fail"
        case Wavering():
            work = state[frame.who].stance.work
            at_risk = typed(work.name) if isinstance(work, Casting) else "the shot"
            return "keep concentrating", Text("keep {}", at_risk), Text("lose {}", at_risk)


def _settle_near_miss(play: Play, frame: NearMiss, *, bought: bool) -> None:
    match frame:
        case Blow():
            attack.settle_blow(play, frame, hits=bought)
        case Saving():
            settle_save(play, frame, saved=bought)
        case Wavering() if not bought:
            lose_focus(play, play.state[frame.who])


def _carry_out(play: Play, frame: Frame) -> None:
    who = play.state[frame.who]
    match frame:
        case Strike():
            attack.strike(play, frame)
        case Concentration():
            concentrate(play, frame)
        case LostSpells():
            lose_spell(play, frame, who.stance.sustaining[0])
        case Going():
            movement.arrive(play, frame)
        case Fleeing():
            get_away(play, who)
            drop_out(play, who)
        case Engaging():
            zone_moves.close_in(play, who, play.state[frame.target])
        case Finishing():
            _finish(play, who, frame)


def _finish(play: Play, who: Sheet, frame: Finishing) -> None:
    work, who.stance.work = who.stance.work, None
    if isinstance(work, Casting):
        go_off(play, who, work, frame.faces)
    elif work:
        finish_loading(play, who, work)


def still_stands(state: State, frame: Frame) -> bool:
    """Return whether those in a frame are still here and fit for it."""
    who = state.get(frame.who)
    target = state.get(frame.target) if isinstance(frame, Against) else who
    if not (who and who.active and target and target.present):
        return False
    match frame:
        case Provoked():
            return attack.reaction_weapon(state, frame) is not None
        case Blow() | Saving() | Wavering():
            return who.can_take_stress
        case LostSpells():
            return bool(frame.count and who.stance.sustaining)
        case Engaging():
            return isinstance(state.field, Zones) and target.standing and can_meet(who, target)
    return True


def _lapse(play: Play, frame: Frame) -> None:
    who = play.state.get(frame.who)
    if isinstance(frame, Going) and who:
        play.note(who, "stays put", who.stance.place)
    elif isinstance(frame, Saving | Wavering) and who and not who.dead:
        _settle_near_miss(play, frame, bought=False)
    elif isinstance(frame, Blow) and play.state.get(frame.target):  # it was still an attack
        play.then(Concentration(who=frame.target, attacked=True, hurt=False))
