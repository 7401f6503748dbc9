"""The commands of the 2d10 system. The group is near Discord's 8,000 characters, so descriptions are short."""

import asyncio
from dataclasses import replace

from discord import app_commands

from bot.delivery import messages
from bot.features.dice import checks
from bot.pictures.two_d10 import draw_map
from bot.render.controls import Button, control_id, key
from bot.session import naming
from bot.session.context import Context
from bot.session.elsewhere import at_their_table
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.views import cards
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, Say, Sentence, anywhere, control, slash
from rules.chance import Cup
from rules.engine.commands import Deed
from rules.errors import Refusal
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.degrees import HIGHEST_TARGET
from rules.games.two_d10.equipment.gear import ABILITIES
from rules.games.two_d10.equipment.projects import HIGHEST_PRICE, LONGEST_PRODUCT
from rules.games.two_d10.flow.checks import check_without_sheet
from rules.games.two_d10.flow.pending import TAKE_STRESS
from rules.games.two_d10.model import commands as own
from rules.games.two_d10.model.grid import LONGEST_SIDE, Ground
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State
from rules.games.two_d10.model.zones import Terrain
from rules.games.two_d10.words.view import map_in_words
from rules.sheets.stats import MOST
from rules.text import Line, narration

Target = app_commands.Range[int, 0, HIGHEST_TARGET]
Price = app_commands.Range[int, 0, HIGHEST_PRICE]
Amount = app_commands.Range[int, 1, MOST]
Product = app_commands.Range[str, 1, LONGEST_PRODUCT]
Side = app_commands.Range[int, 1, LONGEST_SIDE]


_ability = complete.fixed(ABILITIES)
_place = complete.topic("place")
_item = complete.topic("item")
_zone = complete.topic("zone")
_zones = complete.topic("zone", several=True)
_sustained = complete.topic("unsustained")
_project = complete.topic("project")
_NO_SCORE = "There is no 2d10 sheet here to take that from. Give the score as the `bonus`."


class TwoD10(Cog):
    group = anywhere(app_commands.Group(name="2d10", description="The 2d10 system"))  # for `check`
    craft = app_commands.Group(name="craft", description="Crafting projects", parent=group)

    @slash(group, ability=_ability, who=complete.anywhere)
    async def check(
        self,
        interaction: Interaction,
        target: Target,
        ability: Name | None = None,
        bonus: app_commands.Range[int, -99, 99] = 0,
        stressful: bool = False,
        deadly: bool = False,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Roll 2d10 for degrees. It needs no table.

        Args:
            target: The target number
            ability: Adds this score from your sheet
            bonus: Added to the roll
            stressful: Failing by 2 degrees costs 1 Stress
            deadly: The GM rules on a failure
        """
        check = own.Check(actor=0, target=target, ability=ability, bonus=bonus, stressful=stressful, deadly=deadly)
        async with self.account(interaction) as account:
            lines = await _check_without_sheet(await account.context(), check, Cup(self.bot.dice), who, rolled)
        if lines:
            await messages.reply(interaction, [*narration(say), *lines], public=True)
            return
        async with self.step(interaction) as here, at_their_table(here, who) as (referee, who):
            _check_with_sheet(referee, check, who, say, rolled)

    @control("stress")
    async def take_stress(self, interaction: Interaction, actor: str, check: str, name_key: str = "") -> None:
        async with self.step(interaction) as here:
            name = await naming.label_for(here, name_key) if name_key else here.state[int(actor)].name
            async with at_their_table(here, name) as (referee, who):
                referee.require_game(TWO_D10)
                _roll(referee, own.TakeStress(actor=referee.actor(who).id, check=int(check)))

    @slash(group, target=complete.target, who=complete.who)
    async def engage(
        self, interaction: Interaction, target: Name, who: Name | None = None, say: Say | None = None
    ) -> None:
        """Close to melee with someone.

        Args:
            target: Whom to engage
        """
        async with self.step(interaction, TWO_D10) as referee:
            referee.play(own.Engage(actor=referee.actor(who).id, target=referee.target(target)), say)

    @slash(group, to=_place, who=complete.who)
    async def step_(
        self, interaction: Interaction, to: Name | None = None, who: Name | None = None, say: Say | None = None
    ) -> None:
        """Step clear without provoking.

        Args:
            to: On a grid, the square
        """
        async with self.step(interaction, TWO_D10) as referee:
            referee.play(own.Step(actor=referee.actor(who).id, to=to), say)

    @slash(group, toward=_zone, who=complete.who)
    async def block(
        self, interaction: Interaction, toward: Name | None = None, who: Name | None = None, say: Say | None = None
    ) -> None:
        """Hold a narrow way, or give the block up.

        Args:
            toward: The zone beyond, or a square to face
        """
        async with self.step(interaction, TWO_D10) as referee:
            referee.play(own.Block(actor=referee.actor(who).id, toward=toward), say)

    @slash(group, against=complete.target, who=complete.who)
    async def ready(
        self,
        interaction: Interaction,
        trigger: Sentence,
        against: Name | None = None,
        who: Name | None = None,
        say: Say | None = None,
    ) -> None:
        """Keep an action for someone else's turn.

        Args:
            trigger: What sets it off
            against: Attack them if they start a spell
        """
        async with self.step(interaction, TWO_D10) as referee:
            foe = referee.target(against) if against else None
            referee.play(own.Ready(actor=referee.actor(who).id, trigger=trigger, against=foe), say)

    @slash(group, who=complete.who)
    async def trigger(self, interaction: Interaction, who: Name | None = None, say: Say | None = None) -> None:
        """Set off your readied action."""
        async with self.step(interaction, TWO_D10) as referee:
            actor = referee.own_first(who, lambda each: isinstance(each, Sheet) and bool(each.stance.readied))
            referee.play(own.Trigger(actor=actor.id), say)
            referee.record(Happened.MOVED_ON)

    @slash(group, weapon=complete.topic("weapon"), who=complete.who)
    async def load(
        self, interaction: Interaction, weapon: Name | None = None, who: Name | None = None, say: Say | None = None
    ) -> None:
        """Load a weapon.

        Args:
            weapon: Which one
        """
        async with self.step(interaction, TWO_D10) as referee:
            referee.play(own.Load(actor=referee.actor(who).id, weapon=weapon), say)

    @slash(group, spell=_sustained, who=complete.who)
    async def sustain(
        self, interaction: Interaction, spell: Name, who: Name | None = None, say: Say | None = None
    ) -> None:
        """Keep a spell going for another turn.

        Args:
            spell: Which one
        """
        async with self.step(interaction, TWO_D10) as referee:
            referee.play(own.Sustain(actor=referee.actor(who).id, spell=spell), say)

    @slash(group, target=complete.target, who=complete.who)
    async def coup(
        self, interaction: Interaction, target: Name, who: Name | None = None, say: Say | None = None
    ) -> None:
        """Spend three actions to kill someone who is down.

        Args:
            target: Whom to kill
        """
        async with self.step(interaction, TWO_D10) as referee:
            referee.play(own.Coup(actor=referee.actor(who).id, target=referee.target(target)), say)

    @slash(group, who=complete.who)
    async def blaze(self, interaction: Interaction, who: Name | None = None, say: Say | None = None) -> None:
        """At 0 HP: one last, perfect turn, and then death for good."""
        async with self.step(interaction, TWO_D10) as referee:
            referee.play(own.Blaze(actor=referee.own_first(who, lambda each: each.status == "down").id), say)

    @slash(group)
    async def map(self, interaction: Interaction, private: bool = False) -> None:
        """Show the battlefield, drawn and in words.

        Args:
            private: Only to you
        """
        await self.show_map(interaction, private=private)

    @control("map")
    async def show_map(self, interaction: Interaction, *, private: bool = True) -> None:
        async with self.look(interaction) as context:
            context.require_game(TWO_D10)
        state = context.state
        assert isinstance(state, State)
        await messages.defer(interaction, public=not private)
        picture = await asyncio.to_thread(draw_map, state)
        rows = cards.beside_a_picture(context.table, context.now) if private else []  # the card follows a public one
        await messages.reply(interaction, map_in_words(state), rows, public=not private, file=("map.png", picture))

    @slash(craft, material=_item, who=complete.who)
    async def start(
        self,
        interaction: Interaction,
        name: Name,
        price: Price,
        tokens: Amount,
        target: Target,
        makes: Product | None = None,
        material: Name | None = None,
        who: Name | None = None,
        say: Say | None = None,
    ) -> None:
        """Begin a project.

        Args:
            name: What you make
            price: Its price in gold
            tokens: Tokens needed
            target: The target number
            makes: A stats entry, such as armor Mail base 14
            material: A rare item that it uses up
        """
        async with self.step(interaction, TWO_D10) as referee:
            actor = referee.actor(who).id
            project = own.StartProject(
                actor=actor, name=name, price=price, tokens=tokens, target=target, makes=makes, material=material
            )
            referee.play(project, say)

    @slash(craft, name=_project, who=complete.who)
    async def work(
        self,
        interaction: Interaction,
        name: Name,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Pay for and roll a day's work.

        Args:
            name: The project
        """
        async with self.step(interaction, TWO_D10) as referee:
            _roll(referee, own.WorkOnProject(actor=referee.actor(who).id, name=name), say, rolled)

    @slash(craft, name=_project, who=complete.who)
    async def drop(self, interaction: Interaction, name: Name, who: Name | None = None, say: Say | None = None) -> None:
        """Give a project up for good.

        Args:
            name: The project
        """
        async with self.step(interaction, TWO_D10) as referee:
            referee.play(own.DropProject(actor=referee.actor(who).id, name=name), say)

    @slash(group, material=_item, who=complete.who)
    async def enchant(
        self,
        interaction: Interaction,
        name: Name,
        price: Price,
        points: Amount,
        target: Target,
        makes: Product | None = None,
        material: Name | None = None,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Perform a ritual of enchantment.

        Args:
            name: What you enchant
            price: Its price in gold
            points: Its spell point cost
            target: The target number
            makes: A stats entry, such as weapon sword magic 1
            material: A rare item that it uses up
        """
        async with self.step(interaction, TWO_D10) as referee:
            actor = referee.actor(who).id
            ritual = own.Enchant(
                actor=actor, name=name, price=price, points=points, target=target, makes=makes, material=material
            )
            _roll(referee, ritual, say, rolled)

    @slash(group, name=_zone, links=_zones)
    async def zone(
        self,
        interaction: Interaction,
        name: Name,
        links: Names | None = None,
        terrain: Terrain | None = None,
        roofed: bool | None = None,
        remove: bool = False,
    ) -> None:
        """GM: add, change or remove a zone.

        Args:
            name: The zone
            links: Zones next to it, with commas
            terrain: How hard it is to cross
            roofed: Cut off from the Air
            remove: Remove the links named, or else the zone
        """
        async with self.gm_step(interaction, TWO_D10) as referee:
            referee.play(own.SetZone(name=name, links=links, terrain=terrain, roofed=roofed, remove=remove))

    @slash(group)
    async def grid(self, interaction: Interaction, width: Side, height: Side) -> None:
        """GM: fight on squares.

        Args:
            width: Columns, from A
            height: Rows, from 1
        """
        async with self.gm_step(interaction, TWO_D10) as referee:
            referee.play(own.SetGrid(width=width, height=height))

    @slash(group)
    async def terrain(self, interaction: Interaction, squares: Names, kind: Ground) -> None:
        """GM: set the terrain of squares.

        Args:
            squares: Such as C4, D1-D6
            kind: What is there
        """
        async with self.gm_step(interaction, TWO_D10) as referee:
            referee.play(own.SetTerrain(squares=squares, kind=kind))

    @slash(group, target=complete.targets, at=_place)
    async def place(self, interaction: Interaction, target: Names, at: Name) -> None:
        """GM: put combatants somewhere.

        Args:
            target: A name, a comma list, a side or Goblin *
            at: A zone or a square
        """
        async with self.gm_step(interaction, TWO_D10) as referee:
            referee.play(own.Place(targets=referee.targets(target), at=at))


async def _check_without_sheet(
    context: Context | None, check: own.Check, cup: Cup, who: str | None, rolled: str | None
) -> list[Line] | None:
    """Roll a check with no sheet, or return None if a sheet is to roll it."""
    rules = context.table.rules if context else None
    if check.ability or who:
        if not await checks.has_sheet(context, who):
            raise Refusal(_NO_SCORE)
        return None
    if not isinstance(rules, HouseRules):
        rules = HouseRules()
    elif context and any(map(context.plays, context.state.combatants)):
        return None
    checks.put_in(context, cup, rolled)
    events = check_without_sheet(
        cup.held_by(None), rules, check.target, check.bonus, stressful=check.stressful, deadly=check.deadly
    )
    return TWO_D10.word(events) + ([cup.hand_note()] if rolled else [])


def _check_with_sheet(referee: Referee, check: own.Check, who: str | None, say: str | None, rolled: str | None) -> None:
    if referee.table.game is not TWO_D10:
        raise Refusal(_NO_SCORE)
    _roll(referee, replace(check, actor=referee.actor(who).id), say, rolled)


def _roll(referee: Referee, deed: Deed, say: str | None = None, rolled: str | None = None) -> None:
    """Play a check, a day's work or a ritual, and offer the button that buys its Near Miss."""
    referee.play(deed, say, rolled)
    actor = referee.state[deed.actor]
    if isinstance(actor, Sheet) and actor.near_miss:
        id_ = control_id("stress", actor.id, actor.near_miss, key(actor.name))
        referee.report.rows.append([Button(TAKE_STRESS, id_, "danger")])
