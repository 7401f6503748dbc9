"""A turn's one action: declare it, roll it, and pay for a Miss."""

from rules.engine.commands import Attack
from rules.errors import NotAllowed, Refusal
from rules.games.twenty_four.combat.effects import give, lose, unlink
from rules.games.twenty_four.combat.position import barred_by_tokens
from rules.games.twenty_four.combat.turns import require_turn, spend_next_action_tokens
from rules.games.twenty_four.model import circumstances
from rules.games.twenty_four.model.circumstances import MOBBED_AT, Attempt, Points
from rules.games.twenty_four.model.commands import Check, Declare, Yield
from rules.games.twenty_four.model.events import Attempted, Checked, Noted
from rules.games.twenty_four.model.gear import FISTS, Weapon
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.play import Play
from rules.games.twenty_four.model.roll import Roll, Skill, read_skill, roll
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import Resolution, State
from rules.games.twenty_four.model.tokens import INTENTS, Intent, Token
from rules.names import pick, pick_name
from rules.sheets.stats import find
from rules.text import Text, Words, bold, typed

SKILL_FOR: dict[Intent, Skill] = {
    "harm": "melee",
    "position": "athletics",
    "control": "melee",
    "tempo": "athletics",
    "read": "lore",
}
HEAVY_PRESSURE = 2


def as_harm(attack: Attack) -> Declare:
    if attack.modifier or attack.edge:
        raise Refusal("The 24-System has no `modifier` or `edge`. Give `/24 act` some `leverage` or `pressure`.")
    if attack.stunt:
        raise Refusal("The 24-System has no `stunt`: a success brings Minors instead. Describe it with `say`.")
    if attack.dual or attack.second_target is not None:
        raise Refusal("A 24-System turn is one action on one target, so leave out `dual` and `second_target`.")
    return Declare(actor=attack.actor, by_gm=attack.by_gm, intent="harm", target=attack.target, weapon=attack.weapon)


def act(play: Play, command: Declare) -> None:
    state = play.state
    require_turn(state, state[command.actor])
    attempt = declare(state, play.rules, command)
    rolled = roll(
        play.cup.held_by(command.actor),
        play.rules,
        rank=attempt.actor.ranks[attempt.skill],
        dc=attempt.dc,
        leverage=attempt.all_leverage,
        pressure=attempt.all_pressure,
    )
    play.tell(Attempted(attempt, rolled))
    state.acted, state.resolving = True, _resolution(attempt, rolled)
    _spend_tokens(attempt)
    if attempt.weapon:
        attempt.actor.last_weapon = attempt.weapon.name
        play.use(attempt.actor, "weapon", attempt.weapon.name)
    if rolled.outcome == "Miss":
        _miss(play, attempt, rolled)


def declare(state: State, rules: HouseRules, command: Declare) -> Attempt:
    """Check an action and work out its numbers, changing nothing."""
    actor, target, intent = state[command.actor], state[command.target], pick(command.intent, INTENTS, "intent")
    if reason := why_not(state, actor, intent, target):
        raise Refusal(reason)
    if command.dc is not None and not command.by_gm:
        raise NotAllowed("Only the GM may give `dc`. Leave it out, and the bot works out the DC.")
    weapon = _weapon(state, actor, intent, target, command.weapon)
    return Attempt(
        actor,
        target,
        intent,
        _skill(command, "ranged" if weapon and weapon.ranged else SKILL_FOR[intent]),
        weapon,
        base_dc=rules.base_dc if command.dc is None else command.dc,
        parry=circumstances.parry(state, actor, target) if command.dc is None else None,
        tags=_tags(actor, command.tags or ""),
        leverage=circumstances.leverage(actor, target, weapon) | _added(command.leverage),
        pressure=circumstances.pressure(state, actor, target, weapon) | _added(command.pressure),
        disoriented=actor.has("disoriented"),
    )


def why_not(state: State, actor: Sheet, intent: Intent, target: Sheet) -> Words | None:
    if target is actor:
        return Text("{} can't be their own target. Every action names someone else, even Position.", actor)
    if not target.active:
        return Text("{} is {}. Choose a target who is still in the fight.", target, target.plight)
    if actor.tokens and any(token.choice == intent for token in actor.held("controlled")):
        return Text(
            "{} is controlled, and can't declare {} on this action. Choose another intent.", actor, bold(intent)
        )
    if (source := provoker(state, actor)) and source is not target:
        return Text("{} is provoked, so this action must target {}.", actor, source)
    if intent in ("tempo", "read") and state.crowd(actor) >= MOBBED_AT:
        return Text(
            "With {} or more enemies on them, {} can't declare {}. Choose another intent.",
            MOBBED_AT,
            actor,
            bold(intent),
        )
    if intent in ("harm", "control") and state.range(actor, target) == "separated":
        if intent == "control":
            return Text(
                "Control needs Melee or Grapple, and {} is Separated. Close with `/24 act intent:position`.", target
            )
        if not actor.weapons_at("separated"):
            return _why_no_shot(actor, target)
    return None


def _why_no_shot(actor: Sheet, target: Sheet) -> Words:
    for weapon in actor.weapons:
        if weapon.ranged and not actor.can_use("weapon", weapon.name):
            return Text("{} is Separated. {}", target, actor.shortage("weapon", weapon.name))
    return Text(
        "{} is Separated, and {} has no ranged weapon to use. Close with `/24 act intent:position`.", target, actor
    )


def provoker(state: State, who: Sheet) -> Sheet | None:
    tokens = who.held("provoked")
    return state.get(tokens[0].other) if tokens else None


def check(play: Play, command: Check) -> None:
    who = play.state[command.actor]
    skill = read_skill(command.skill) if command.skill else None
    rank = command.rank if command.rank is not None else who.ranks[skill] if skill else 0
    dice = play.cup.held_by(who.id)
    rolled = roll(dice, play.rules, rank=rank, dc=command.dc, leverage=command.leverage, pressure=command.pressure)
    play.tell(Checked(who, skill or "", rolled))


def give_up(play: Play, command: Yield) -> None:
    if not play.state.fighting:
        raise Refusal("There is no fight to yield or flee from. `/leave` leaves the table.")
    for who in play.state.each([command.actor, *command.along]):
        if not who.active:
            raise Refusal("{} is already {}.", who, who.plight)
        if command.flee and who.has("no escape"):
            raise Refusal("{}'s escape is cut off, so they can't flee this fight. They can still yield.", who)
        who.tokens.append(Token(name="fled" if command.flee else "yielded"))
        play.tell(Noted(who, "flees" if command.flee else "yields"))
        unlink(play, who)


def _weapon(state: State, actor: Sheet, intent: Intent, target: Sheet, named: str | None) -> Weapon | None:
    if intent != "harm":
        if named:
            raise Refusal("Only Harm uses a `weapon`. Leave it out for {}.", bold(intent))
        return None
    at = state.range(actor, target)
    if not named:
        return next(iter(actor.weapons_at(at)), FISTS)
    weapon = find(named, [FISTS, *actor.weapons], "weapon")
    if reason := actor.why_not_wield(weapon, at):
        raise Refusal(
            "{} can't use {} on {}: {}. Leave `weapon` out to use one that fits.",
            actor,
            typed(weapon.name),
            target,
            reason,
        )
    return weapon


def _skill(command: Declare, usual: Skill) -> Skill:
    skill = read_skill(command.skill) if command.skill else usual
    if skill != usual and not command.by_gm:
        raise Refusal(f"This action rolls {usual.title()}. Only the GM may give another `skill`.")
    return skill


def _tags(actor: Sheet, listed: str) -> Points:
    names = [pick_name(text.strip(), actor.tags, "tag of theirs") for text in listed.split(",") if text.strip()]
    return {name: actor.tags[name] for name in names}


def _added(amount: int) -> Points:
    return {"added": amount} if amount else {}


def _resolution(attempt: Attempt, rolled: Roll) -> Resolution:
    actor, target = attempt.actor, attempt.target
    action = Resolution(
        actor=actor.id,
        target=target.id,
        intent=attempt.intent,
        outcome=rolled.outcome,
        weapon=attempt.weapon or FISTS,
        barred=barred_by_tokens(actor, target),
        effort=len(actor.held("laboring")),
    )
    if rolled.outcome != "Miss":
        action.steps = ["intent", "minor"] if rolled.outcome == "Success" else ["package"]
    return action


def _spend_tokens(attempt: Attempt) -> None:
    actor, target = attempt.actor, attempt.target
    spend_next_action_tokens(actor)
    actor.shed("insight", target)
    if "Advantaged Position" in attempt.leverage:
        actor.shed("advantaged", target)
    target.shed("open")
    target.shed("predictable")


def _miss(play: Play, attempt: Attempt, rolled: Roll) -> None:
    actor = attempt.actor
    if attempt.skill == "athletics" and actor.spot == "slippery" and not actor.has("prone"):
        give(play, actor, Token(name="prone"))
    if rolled.pressure >= HEAVY_PRESSURE:
        lose(play, actor, "footing", 1, "for a Miss under Pressure")
