"""Working through the stack of unfinished business, until it is empty or someone has to choose."""

from collections.abc import Mapping, Sequence

from rules.engine.choices import Asking, Question, QuestionKind
from rules.engine.commands import Answer
from rules.errors import NO_QUESTION, Refusal
from rules.games.corpses.combat.attack import DODGE, PARRY, TAKE_IT, defend, defense_options, defenses, hit_back
from rules.games.corpses.combat.harm import is_dying, kill, mend
from rules.games.corpses.combat.turns import begin_turn
from rules.games.corpses.combat.wounds import cause, choice_in, choose, options_of, take_effect, wound_answers
from rules.games.corpses.homebrew.book import BUILT_IN
from rules.games.corpses.homebrew.effect_reader import parse_effects
from rules.games.corpses.homebrew.effects import asks
from rules.games.corpses.homebrew.wound_table import ROWS
from rules.games.corpses.model.events import Noted
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import Affecting, Defense, Frame, FreeTurn, HitBack, Mending, State, Wounding
from rules.names import pick
from rules.text import Text, Words, bold, listed, typed

QUESTIONS = {
    "defense": QuestionKind([DODGE, TAKE_IT, PARRY], is_defense=True, newcomers=True),
    "riposte": QuestionKind([DODGE, TAKE_IT], is_defense=True),
    "wound": QuestionKind(wound_answers(BUILT_IN), names="wound option"),
    "healing": QuestionKind(ROWS, names="wound name"),
    "effect": QuestionKind(names="effect option"),
}


def asking(state: State, rules: HouseRules) -> Asking | None:
    if not state.frames:
        return None
    frame = state.frames[-1]
    if isinstance(frame, Defense):
        defender = state[frame.defender]
        return Asking(frame.kind, defender, defenses(defender, rules, frame))
    if frame.kind == "wound" or frame.kind == "effect":
        return Asking(frame.kind, state.get(frame.blow.dealer), options_of(state, frame))
    if frame.kind == "healing":
        names = dict.fromkeys(wound.name for wound in state[frame.patient].wounds)
        return Asking(frame.kind, state[frame.healer], names)
    return None


def question(state: State, rules: HouseRules) -> Question | None:
    if not (asked := asking(state, rules)):
        return None
    who = asked.who
    options: Mapping[str, Words]
    match state.frames[-1]:
        case Defense() as frame:
            attacker, options = state[frame.attacker], defense_options(state, rules, frame)
            text = (
                Text("{} faces {}'s riposte", who, attacker)
                if frame.kind == "riposte"
                else Text("{} chooses a defense", who)
            )
        case (Wounding() | Affecting()) as frame:
            options = options_of(state, frame)
            what = Text("the effect of {} on", bold(cause(rules, frame))) if choice_in(frame) else "who is behind"
            text = Text("{} chooses {} {}", who or "The GM", what, state[frame.victim])
        case Mending() as frame:
            patient = state[frame.patient]
            options = {wound.name: typed(", ".join(wound.conditions)) for wound in patient.wounds}
            text = Text("{} chooses a wound to heal", who) + (Text(" on {}", patient) if patient is not who else "")
    return Question(asked.kind, who, text, options, next(iter(options)), rules.label)


def answer(play: Play, command: Answer) -> None:
    asked, text = asking(play.state, play.rules), command.choice
    _resolve(play, text if asked and text in asked.options else _read_answer(play, text), forced=False)


def _read_answer(play: Play, text: str) -> str:
    """Return the id of the option that typed text names, or refuse it."""
    if not (asked := question(play.state, play.rules)):
        raise Refusal(NO_QUESTION)
    if isinstance(frame := play.state.frames[-1], Defense):
        text = pick(text, {asked.label(id_): id_ for id_ in QUESTIONS["defense"]}, "defense")
        if text not in asked.options:
            why = _why_not(play.state[frame.defender], frame.kind, text)
            raise Refusal("{} Choose {}.", why, listed(map(asked.label, asked.options), "or"))
    return asked.pick(text)


def settle(play: Play) -> None:
    """Draw the consequences of any change to the sheets or the house rules."""
    kill_the_dying(play)
    work_off(play)
    for each in play.state.combatants:
        if not each.active:
            each.in_bag = 0


def kill_the_dying(play: Play) -> None:
    for each in play.state.combatants:
        if each.hp <= 0 and not each.dead and is_dying(play, each):
            kill(play, each)


def work_off(play: Play) -> None:
    state = play.state
    while state.frames:
        frame = state.frames[-1]
        if not still_stands(play, frame):
            _lapse(play, state.frames.pop())
        elif asked := asking(state, play.rules):
            if len(asked.options) > 1:
                break
            _resolve(play, next(iter(asked.options)), forced=True)
        else:
            _carry_out(play, state.frames.pop())


def heal_by_default(play: Play, leavers: Sequence[Sheet]) -> None:
    """Heal the oldest wound wherever one of these has yet to choose, or to have it chosen for them."""
    state, ids = play.state, {each.id for each in leavers}
    for frame in state.frames[::-1]:
        if isinstance(frame, Mending) and ids & {frame.healer, frame.patient} and still_stands(play, frame):
            state.frames.remove(frame)
            mend(play, state[frame.patient], state[frame.patient].wounds[0].name)


def abandon(play: Play) -> None:
    """Drop every choice and free turn to come. Wounds and effects already dealt still land, and healing heals."""
    heal_by_default(play, play.state.combatants)
    while play.state.frames:
        frame = play.state.frames.pop()
        if frame.kind in ("wounding", "affecting") and still_stands(play, frame):
            _carry_out(play, frame)
        else:
            _lapse(play, frame)


def _why_not(defender: Sheet, kind: str, choice: str) -> Words:
    if choice == DODGE:
        return Text("{} can't Dodge while {}.", defender, typed(listed(defender.bars_to("dodge"))))
    if kind == "riposte":
        return "A riposte can't be parried."
    if bars := defender.bars_to("parry") or defender.bars_to("attack"):
        return Text("{} can't Parry while {}.", defender, typed(listed(bars)))
    return "At this table it takes a ranged weapon in hand to Parry a ranged attack."


def _resolve(play: Play, option: str, *, forced: bool) -> None:
    match play.state.frames.pop():
        case Defense() as frame:
            defend(play, frame, option, forced=forced)
        case (Wounding() | Affecting()) as frame:
            choose(play, frame, option)
        case Mending() as frame:
            mend(play, play.state[frame.patient], option)


def _carry_out(play: Play, frame: Frame) -> None:
    match frame:
        case HitBack():
            hit_back(play, frame)
        case FreeTurn():
            begin_turn(play, play.state[frame.who], "free")
        case Wounding() | Affecting():
            take_effect(play, frame)


def still_stands(play: Play, frame: Frame) -> bool:
    """Return whether those in a frame are still here and fit for it."""
    state = play.state
    match frame:
        case Defense():
            return _active(state, frame.attacker) and _active(state, frame.defender)
        case HitBack():
            return _alive(state, frame.attacker) and _active(state, frame.defender)
        case FreeTurn():
            return _active(state, frame.who)
        case Wounding(kind="wounding") | Affecting(kind="affecting"):
            return _alive(state, frame.victim)
        case Wounding() | Affecting():
            dealer_here = frame.blow.dealer is None or state.get(frame.blow.dealer) is not None
            if not (dealer_here and _alive(state, frame.victim) and any(map(asks, parse_effects(frame.effects)[:1]))):
                return False
            return isinstance(frame, Affecting) or any(wound.name == frame.row for wound in state[frame.victim].wounds)
        case Mending():
            return (
                state.get(frame.healer) is not None
                and _alive(state, frame.patient)
                and bool(state[frame.patient].wounds)
            )


def _active(state: State, id_: int) -> bool:
    return (who := state.get(id_)) is not None and who.active


def _alive(state: State, id_: int) -> bool:
    return (who := state.get(id_)) is not None and not who.dead


def _lapse(play: Play, frame: Frame) -> None:
    if isinstance(frame, Wounding | Affecting) and (victim := play.state.get(frame.victim)) and not victim.dead:
        play.tell(Noted(victim, "choice lapses", cause(play.rules, frame)))
    elif isinstance(frame, Defense) and (defender := play.state.get(frame.defender)):
        play.tell(Noted(defender, "defense lapses"))
