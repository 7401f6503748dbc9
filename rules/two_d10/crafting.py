"""Crafting by the day, and the ritual of enchantment."""

from math import ceil

from rules.errors import Refusal
from rules.items import without_dice
from rules.marks import bold, counted
from rules.names import fold, tidy
from rules.stats import MOST, MOST_OF_A_KIND, find
from rules.two_d10.commands import Enchant, StartProject
from rules.two_d10.degrees import NEAR_MISS, Roll
from rules.two_d10.events import Enchanted, ProjectBegun, Worked
from rules.two_d10.gear import Item, Project, build
from rules.two_d10.play import Play
from rules.two_d10.sheet import Sheet
from rules.two_d10.turns import require_able

LONGEST_RITUAL = 48


def start(play: Play, who: Sheet, command: StartProject) -> None:
    _require_leisure(play, who)
    name = without_dice(tidy(command.name, "A project's name"))
    if "," in name or ";" in name:
        raise Refusal("A project's name can't have a comma or a semicolon.")
    if any(fold(project.name) == fold(name) for project in who.projects):
        raise Refusal(f"{who} has already begun {bold(name)}. `/2d10 craft work` goes on with it.")
    if len(who.projects) >= MOST_OF_A_KIND:
        raise Refusal(f"A sheet holds {MOST_OF_A_KIND} projects at most. `/2d10 craft drop` gives one up.")
    project = build(Project, name=name, price=command.price, needs=command.tokens, target=command.target)
    who.projects.append(project)
    play.tell(ProjectBegun(who, project))


def work(play: Play, who: Sheet, text: str) -> None:
    """Do a day's work: pay, then add the degrees of a Crafting check to the tokens."""
    _require_leisure(play, who)
    project = find(text, who.projects, "project")
    _pay(who, project.daily_cost, f"A day's work on {bold(project.name)}")
    degrees = play.check(who, "Crafting check", {"Mind": who.mind, "crafting": who.crafting}, project.target)
    gained = max(degrees, -project.tokens)
    project.tokens = min(project.tokens + gained, MOST)
    if project.tokens >= project.needs:
        who.projects.remove(project)
        _stow(who, project.name)
    play.tell(Worked(who, project, gained))


def drop(play: Play, who: Sheet, text: str) -> None:
    project = find(text, who.projects, "project")
    who.projects.remove(project)
    play.note(who, "project dropped", project.name)


def enchant(play: Play, who: Sheet, command: Enchant) -> None:
    """Roll a Will check each hour. One that does not succeed loses both spell and materials."""
    _require_leisure(play, who)
    name, hours = tidy(command.name), _ritual_hours(who, command.points)
    if command.price < 0:
        raise Refusal("The `price` must be at least 0.")
    materials = ceil(command.price / 4)
    _pay(who, materials, f"The ritual for {bold(name)}")
    who.spell_points = 0
    rolls: list[Roll] = []
    holding = True
    while holding and len(rolls) < hours:
        rolls.append(play.roll(who, who.check_bonuses("will")))
        holding = rolls[-1].degrees(command.target) > NEAR_MISS
    play.tell(Enchanted(who, name, materials, hours, command.target, rolls, holding))


def _ritual_hours(who: Sheet, points: int) -> int:
    """Return how long it takes to recharge the points that they lack."""
    lacking = points - who.spell_points
    if lacking < 1:
        raise Refusal(
            f"A ritual lasts 1 to {LONGEST_RITUAL} hours, gathering the points that its caster lacks. {who} already "
            f"has {who.spell_points}, so the `points` must be more than that."
        )
    if not who.recharge:
        raise Refusal(f"{who} has a `recharge` of 0, and would never gather the points.")
    hours = ceil(lacking / who.recharge)
    if hours > LONGEST_RITUAL:
        lacks = counted(lacking, "spell point")
        raise Refusal(f"{who} lacks {lacks}, which take {hours:,} hours. A ritual lasts {LONGEST_RITUAL} at most.")
    return hours


def _require_leisure(play: Play, who: Sheet) -> None:
    if play.state.fighting:
        raise Refusal("That takes hours, so not during a fight. The GM ends it with `/encounter end`.")
    require_able(who)


def _pay(who: Sheet, gold: int, what: str) -> None:
    if gold > who.gold:
        raise Refusal(f"{what} costs {gold:,} gold, and {who} has {who.gold:,}.")
    who.gold -= gold


def _stow(who: Sheet, name: str) -> None:
    if stack := next((item for item in who.items if fold(item.name) == fold(name)), None):
        stack.count = min(stack.count + 1, MOST)
    elif len(who.items) < MOST_OF_A_KIND:
        who.items.append(Item(name=name))
