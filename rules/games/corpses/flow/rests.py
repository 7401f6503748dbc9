"""The three rests."""

from rules.campaign.clock import DAY, HOUR
from rules.campaign.passing import Passing
from rules.errors import Refusal
from rules.games.corpses.combat.harm import expire, expire_all, mend, relieve_all
from rules.games.corpses.flow.pending import question
from rules.games.corpses.model.events import Noted, Rested
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import Mending, State
from rules.text import Text, joined, listed


def rest(play: Play, resting: list[Sheet], kind: str) -> list[Sheet]:
    asked = question(play.state, play.rules)
    if asked and asked.kind != "healing":
        raise asked.hold_up()
    obstacles = [(who, _obstacle(play.state, who, kind)) for who in resting]
    if all(obstacle for _, obstacle in obstacles):
        alike = {why: [who for who, each in obstacles if each == why] for _, why in obstacles}
        raise Refusal(
            joined(
                (Text("{} can't take a {} rest: {}.", listed(names), kind, why) for why, names in alike.items()), " "
            )
        )
    for who, obstacle in obstacles:
        if obstacle:
            play.tell(Noted(who, "skips rest", obstacle))
        else:
            _rest(play, who, kind)
    if kind == "long":
        for who in [who for who, obstacle in obstacles if who.wounds and not obstacle]:
            if len({wound.name for wound in who.wounds}) > 1:
                play.state.frames.insert(0, Mending(healer=who.id, patient=who.id))  # after those already asked
            else:
                mend(play, who, who.wounds[0].name)
    return [who for who, obstacle in obstacles if not obstacle]


def _obstacle(state: State, who: Sheet, kind: str) -> str | None:
    if who.dead:
        return "they are dead"
    if any(isinstance(frame, Mending) and frame.healer == who.id for frame in state.frames):
        return "they have yet to choose a wound to heal"
    if kind == "short" and who.hp >= who.max_hp:
        return None if _gains_more_than_hp(who) else "they are unhurt, so it would do nothing"
    if kind != "long" and not who.rations:
        return "they have no ration"
    if kind == "short" and not who.hit_dice:
        return "they have no Hit Die left"
    return None


def _gains_more_than_hp(who: Sheet) -> bool:
    """Return whether a short rest would end a condition or refill a counter."""
    endings = {ending for name in who.conditions if (rule := who.definition(name)) for ending in rule.ends}
    spent = any(each.resets == "short" and each.now < (each.most or 0) for each in who.counters.values())
    return bool(spent or who.timers or endings & {"rest", "encounter"})


def _rest(play: Play, who: Sheet, kind: str) -> None:
    faces = []
    if kind == "short" and who.hp < who.max_hp:
        faces = [play.die(who, who.hit_die)]
        who.rations -= 1
        who.hit_dice_spent += 1
        who.hp = min(who.hp + faces[0], who.max_hp)
    elif kind == "daily":
        faces = [play.die(who, who.hit_die) for _ in range(who.all_hit_dice)]
        who.rations -= 1
        who.hit_dice_spent = 0
        who.hp = min(max(who.hp, sum(faces)), who.max_hp)
    elif kind == "long":
        who.hp, who.stress, who.hit_dice_spent = who.max_hp, 0, 0
    play.tell(Rested(who, kind, faces, who.hit_points()))
    play.refill(who, kind)
    expire_all(play, who)
    relieve_all(play, who, "encounter")  # it may have come after the last one ended
    relieve_all(play, who, "rest")
    if kind == "long":
        relieve_all(play, who, "long rest")
    if kind != "short":
        relieve_all(play, who, "waking")


TIME = Passing({"short": 10, "daily": 8 * HOUR, "long": DAY}, rest, expire)
