"""Crafting by the day."""

from rules.campaign import clock
from rules.errors import OverLimit, Refusal
from rules.games.two_d10.combat.harm import drop_out
from rules.games.two_d10.combat.near_misses import leave_open
from rules.games.two_d10.combat.turns import require_able
from rules.games.two_d10.equipment.gear import build, namesake
from rules.games.two_d10.equipment.projects import DaysWork, Project
from rules.games.two_d10.model.commands import StartProject
from rules.games.two_d10.model.events import DayPaid, ProjectBegun, Worked
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.products import make, require_makeable, usual_product
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stats import read_product
from rules.names import tidy
from rules.sheets.gear import without_dice
from rules.sheets.stats import MOST, MOST_OF_A_KIND, find
from rules.text import Text, Words, bold


def start(play: Play, who: Sheet, command: StartProject) -> None:
    """Begin a project. What it makes is settled now, since the thing that it copies may be used up meanwhile."""
    require_leisure(play, who)
    name = read_name(command.name, "A project's name")
    if namesake(name, who.projects):
        raise Refusal("{} has already begun {}. `/2d10 craft work` goes on with it.", who, bold(name))
    if len(who.projects) >= MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} projects at most. `/2d10 craft drop` gives one up.")
    project = build(Project, name=name, price=command.price, needs=command.tokens, target=command.target)
    project.makes = read_product(command.makes) if command.makes else usual_product(who, name, play.rules.stock)
    project.material = read_name(command.material, "A material") if command.material else None
    require_makeable(who, project.makes, play.rules)
    who.projects.append(project)
    play.tell(ProjectBegun(who, project))


def work(play: Play, who: Sheet, text: str) -> None:
    """Do a day's work: pay, then add the degrees of a Crafting check to the tokens."""
    require_leisure(play, who)
    project = find(text, who.projects, "project")
    require_makeable(who, _product(play, who, project), play.rules)
    pay(who, project.daily_cost, Text("A day's work on {}", bold(project.name)))
    if project.material:
        use_up(play, who, project.material, project.name)
        project.material = None
    degrees = play.check(who, "Crafting check", {"Mind": who.mind, "crafting": who.crafting}, project.target)
    _add_tokens(play, who, project, max(degrees, -project.tokens))
    play.tell(DayPaid(who, project.daily_cost, who.gold))
    play.say(clock.to_pass(clock.DAY))
    leave_open(play, who, degrees, DaysWork(project=project.name))


def save_the_day(play: Play, who: Sheet, day: DaysWork) -> None:
    """Add the token for a day whose Near Miss was bought."""
    require_leisure(play, who)
    project = namesake(day.project, who.projects)
    if not project:
        raise Refusal("That Near Miss is past: {} is no longer working on {}.", who, bold(day.project))
    _add_tokens(play, who, project, 1)


def drop(play: Play, who: Sheet, text: str) -> None:
    project = find(text, who.projects, "project")
    who.projects.remove(project)
    if who.at_stake == DaysWork(project=project.name):
        who.forget_near_miss()
    play.note(who, "project dropped", project.name)


def read_name(text: str, what: str) -> str:
    """Read a name that a stats line has to be able to hold."""
    name = without_dice(tidy(text, what))
    if "," in name or ";" in name:
        raise Refusal(f"{what} can't have a comma or a semicolon.")
    return name


def require_leisure(play: Play, who: Sheet) -> None:
    if play.state.fighting:
        raise Refusal("That takes hours, so not during a fight. The GM ends it with `/encounter end`.")
    require_able(who)


def pay(who: Sheet, gold: int, what: Words) -> None:
    if gold > who.gold:
        raise Refusal("{} costs {:,} gold, and {} has {:,}.", what, gold, who, who.gold)
    who.gold -= gold


def use_up(play: Play, who: Sheet, material: str, needed_for: str) -> None:
    item = namesake(material, who.items)
    if not item:
        raise Refusal(
            "{} needs {}, and {} carries none. Once it is found, write it on the sheet as an `item`.",
            bold(needed_for),
            bold(material),
            who,
        )
    who.spend_item(item)
    play.note(who, "uses up", item.name, item.count)


def deliver(play: Play, who: Sheet, product: str) -> None:
    play.note(who, "made", make(who, product, play.rules, play.dice_of(who)))
    drop_out(play, who)  # a lower `max stress` can break them


def _product(play: Play, who: Sheet, project: Project) -> str:
    return project.makes or usual_product(who, project.name, play.rules.stock)


def _add_tokens(play: Play, who: Sheet, project: Project, gained: int) -> None:
    project.tokens = min(project.tokens + gained, MOST)
    play.tell(Worked(who, project, gained))
    if project.tokens >= project.needs:
        who.projects.remove(project)
        deliver(play, who, _product(play, who, project))
