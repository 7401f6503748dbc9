"""The ritual of enchantment."""

from math import ceil

from rules.campaign import clock
from rules.errors import OverLimit, Refusal
from rules.games.two_d10.combat.near_misses import leave_open
from rules.games.two_d10.crafting.work import deliver, pay, read_name, require_leisure, use_up
from rules.games.two_d10.degrees import NEAR_MISS, Roll
from rules.games.two_d10.equipment.gear import namesake
from rules.games.two_d10.equipment.projects import LONGEST_RITUAL, Ritual
from rules.games.two_d10.model.commands import Enchant
from rules.games.two_d10.model.events import Enchanted, RitualBegun
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.products import is_item, require_makeable, usual_enchantment
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stats import read_product
from rules.names import tidy
from rules.text import Text, bold, counted


def enchant(play: Play, who: Sheet, command: Enchant) -> None:
    require_leisure(play, who)
    if not who.is_caster:
        raise Refusal("An enchantment takes a caster, and {} has no `spell` or `spell points`. Ask one who does.", who)
    name, hours = tidy(command.name), _hours(who, command.points)
    if command.price < 0:
        raise Refusal("The `price` must be at least 0.")
    stock = play.rules.stock
    makes = read_product(command.makes) if command.makes else usual_enchantment(who, read_name(name, "A name"), stock)
    require_makeable(who, makes, play.rules)
    ritual, gold = Ritual(name=name, makes=makes, target=command.target, hours=hours), ceil(command.price / 4)
    pay(who, gold, Text("The ritual for {}", bold(name)))
    who.spell_points = 0
    play.tell(RitualBegun(who, ritual, gold))
    if command.material:
        use_up(play, who, command.material, name)
    _hold(play, who, ritual)


def save_the_hour(play: Play, who: Sheet, ritual: Ritual) -> None:
    """Go on with a ritual whose Near Miss was bought."""
    require_leisure(play, who)
    ritual.hours_held += 1
    _hold(play, who, ritual)


def _hold(play: Play, who: Sheet, ritual: Ritual) -> None:
    """Roll a Will check for each hour that is left, until one does not succeed."""
    rolls: list[Roll] = []
    degrees = 1
    while degrees > NEAR_MISS and ritual.hours_held < ritual.hours:
        rolls.append(play.roll(who, who.check_bonuses("will")))
        degrees = rolls[-1].degrees(ritual.target)
        if degrees > NEAR_MISS:
            ritual.hours_held += 1
    leave_open(play, who, degrees, ritual)
    play.tell(Enchanted(who, ritual, rolls, degrees, may_buy=who.near_miss is not None))
    if rolls:
        who.recharging = min(who.recharging, 0) - len(rolls) * clock.HOUR  # those hours' points went into the ritual
        play.say(clock.to_pass(len(rolls) * clock.HOUR))
    if degrees > NEAR_MISS:
        _write_result(play, who, ritual)


def _write_result(play: Play, who: Sheet, ritual: Ritual) -> None:
    """Write what the ritual makes. An item takes the place of the plain one that was enchanted."""
    enchanted = namesake(ritual.name, who.items)
    if enchanted and not enchanted.heals and is_item(ritual.makes):
        who.spend_item(enchanted)
    deliver(play, who, ritual.makes)


def _hours(who: Sheet, points: int) -> int:
    """Return how long it takes to recharge the points that they lack."""
    lacking = points - who.spell_points
    if lacking < 1:
        raise Refusal(
            "A ritual lasts 1 to {} hours, gathering the points that its caster lacks. "
            "{} already has {}, so the `points` must be more than that.",
            LONGEST_RITUAL,
            who,
            who.spell_points,
        )
    if not who.recharge:
        raise Refusal("{} has a `recharge` of 0, and would never gather the points.", who)
    hours = ceil(lacking / who.recharge)
    if hours > LONGEST_RITUAL:
        lacks = counted(lacking, "spell point")
        raise OverLimit(
            "{} lacks {}, which take {:,} hours. A ritual lasts {} at most.", who, lacks, hours, LONGEST_RITUAL
        )
    return hours
