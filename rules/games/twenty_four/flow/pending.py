"""Working through an action's steps, until they are done or someone has to choose."""

from rules.engine.choices import Asking, Question, QuestionKind
from rules.errors import NO_QUESTION, Refusal
from rules.games.twenty_four.combat.consequences import ANGLES, MAJORS, MINORS, PACKAGES, USEFUL_MINORS
from rules.games.twenty_four.combat.effects import lose
from rules.games.twenty_four.combat.harm import LIMBS_TO_DISABLE, LIMBS_TO_HIT, trigger_property
from rules.games.twenty_four.combat.intents import INTENTS_TO_FORBID, ON_SUCCESS
from rules.games.twenty_four.combat.position import (
    BLOCKED_PUSH,
    FOLLOW_UPS,
    GROUND,
    LANDINGS,
    LOSE_POSITION,
    MOVES,
    STRAIN,
)
from rules.games.twenty_four.model.events import Chose, Noted
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.play import Exchange, Option, Play
from rules.games.twenty_four.model.state import State, Step
from rules.games.twenty_four.words.hints import hint, prompt, why_left_out
from rules.names import fold, pick
from rules.text import Text, listed

OPTIONS: dict[Step, dict[str, Option]] = {
    "minor": MINORS,
    "major": MAJORS,
    "package": PACKAGES,
    "limb": LIMBS_TO_HIT,
    "disable": LIMBS_TO_DISABLE,
    "move": MOVES,
    "ground": GROUND,
    "forbid": INTENTS_TO_FORBID,
    "angle": ANGLES,
    "follow": FOLLOW_UPS,
    "landing": LANDINGS,
    "blocked push": BLOCKED_PUSH,
}
# No standing order names a spot: "hazard", meant for where a push lands, would answer Take ground too.
_CONSEQUENCES = [step for step in OPTIONS if step not in ("blocked push", "ground", "landing")]
QUESTIONS = {
    "blocked push": QuestionKind(BLOCKED_PUSH),
    "consequence": QuestionKind({id_: None for step in _CONSEQUENCES for id_ in OPTIONS[step]}),
}


def offered(now: Exchange, most: int | None = None) -> list[str]:
    """Return the ids of the options of the step that comes next."""
    ids = []
    for id_, option in OPTIONS.get(now.action.steps[0], {}).items():
        if option.offered(now):
            ids.append(id_)
            if len(ids) == most:
                break
    return ids


def is_offered(now: Exchange, id_: str) -> bool:
    option = OPTIONS.get(now.action.steps[0], {}).get(id_)
    return bool(option and option.offered(now))


def asking(state: State, rules: HouseRules) -> Asking | None:
    now = Exchange.of(state)
    if not now or not now.action.steps or not (ids := offered(now)):
        return None
    if now.action.steps[0] == "blocked push":
        return Asking("blocked push", now.target, ids)
    return Asking("consequence", now.actor, ids)


def question(state: State, rules: HouseRules) -> Question | None:
    if not (asked := asking(state, rules)) or not (now := Exchange.of(state)):
        return None
    options = {id_: hint(now, id_) for id_ in asked.options}
    if asked.kind == "blocked push":
        return Question(asked.kind, asked.who, prompt(now), options, brace(now))
    best = ("Advance goal", *USEFUL_MINORS) if now.actor.side in state.goals else USEFUL_MINORS
    return Question(asked.kind, asked.who, prompt(now), options, next(iter(options)), best_first=best)


def brace(now: Exchange) -> str:
    """Return the usual answer to a blocked push."""
    return STRAIN if now.target.stamina > 1 else LOSE_POSITION


def answer(play: Play, text: str) -> None:
    now = Exchange.of(play.state)
    if not now or not now.action.steps:
        raise Refusal(NO_QUESTION)
    steps = now.action.steps
    if steps[:2] == ["follow", "landing"] and now.state.terrain and fold(text) in now.state.spots:
        steps[:2] = ["landing", "follow"]  # a pusher may say where to before whether they follow
    _take(play, now, text if is_offered(now, text) else _read_answer(now, play.rules, text))


def _read_answer(now: Exchange, rules: HouseRules, text: str) -> str:
    """Return the id of the option that typed text names, or refuse it."""
    ids = offered(now)
    labels = {id_: id_ for id_ in ids}
    for id_ in OPTIONS.get(now.action.steps[0], {}):
        if id_ not in ids and fold(id_) == fold(text):
            why = Text("**{}** is not on offer: {}.", id_, why_left_out(now, id_))
            raise Refusal("{} Choose {}.", why, listed(labels, "or"))
    return pick(text, labels, "option")


def settle(play: Play) -> None:
    """Go on with the action until it is resolved, or a step has more than one option."""
    while (now := Exchange.of(play.state)) and now.action.steps:
        step = now.action.steps[0]
        if len(ids := offered(now, most=2)) > 1:
            return
        if ids:
            _take(play, now, ids[0])
            continue
        del now.action.steps[0]
        if step == "intent":
            ON_SUCCESS[now.action.intent](play, now)
        elif step == "property":
            trigger_property(play, now)
    finish(play)


def finish(play: Play) -> None:
    """Let any choices that are left lapse, and pay for `laboring`."""
    state = play.state
    action, state.resolving = state.resolving, None
    if action and (actor := state.get(action.actor)):
        if any(step in OPTIONS for step in action.steps):
            play.tell(Noted(actor, "lapses"))
        if action.effort:
            lose(play, actor, "stamina", action.effort, "to forced effort")


def _take(play: Play, now: Exchange, id_: str) -> None:
    step = now.action.steps.pop(0)
    if step in ("minor", "major", "move", "follow", "blocked push"):
        play.tell(Chose(id_))
    OPTIONS[step][id_].take(play, now)
