"""What a combatant does, typed."""

from discord import app_commands

from bot.features.fight import turns
from bot.session.elsewhere import at_their_table
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, Say, Sentence, slash
from rules.engine.commands import Act, Attack, Cast, Edge, Move, Recover, Rest, Use


class Turn(Cog):
    @slash(who=complete.who)
    async def next(self, interaction: Interaction, who: Name | None = None, say: Say | None = None) -> None:
        """Start the fight, or end this turn and start the next."""
        async with self.step(interaction) as referee:
            turns.next_turn(referee, who, say)

    @slash(who=complete.who)
    async def draw(self, interaction: Interaction, who: Name | None = None, say: Say | None = None) -> None:
        """Draw the next chit: /next by its name in Corpses."""
        async with self.step(interaction) as referee:
            turns.next_turn(referee, who, say)

    @slash(
        target=complete.target,
        weapon=complete.topic("weapon"),
        stunt=complete.topic("stunt"),
        second_target=complete.target,
        who=complete.who,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Name,
        weapon: Name | None = None,
        stunt: Sentence | None = None,
        dual: bool = False,
        second_target: Name | None = None,
        modifier: app_commands.Range[int, -99, 99] = 0,
        edge: Edge | None = None,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Attack someone.

        Args:
            target: Whom to attack
            weapon: The weapon, if not the usual one
            stunt: Corpses: Trip, Disarm, Sunder, Push, or an effect in your own words
            dual: Fight with two weapons
            second_target: 2d10: whom the second weapon strikes
            modifier: Added to the attack roll
            edge: Roll two dice and keep the better or the worse
        """
        async with self.step(interaction) as referee:
            command = Attack(
                actor=referee.actor(who).id,
                target=referee.target(target),
                weapon=weapon,
                stunt=stunt,
                dual=dual,
                second_target=referee.target(second_target) if second_target else None,
                modifier=modifier,
                edge=edge,
            )
            turns.attack(referee, command, say, rolled)

    @slash(choice=complete.answer, who=complete.who)
    async def defend(
        self,
        interaction: Interaction,
        choice: Name,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Corpses: Dodge, Take It or Parry.

        Args:
            choice: Dodge, Take It or Parry
        """
        async with self.step(interaction) as referee:
            turns.require_defense(referee)
            turns.answer(referee, choice, who, say, rolled)

    @slash(choice=complete.answer, who=complete.who)
    async def answer(
        self,
        interaction: Interaction,
        choice: Name,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Answer the open question.

        Args:
            choice: One of its options
        """
        async with self.step(interaction) as referee:
            turns.answer(referee, choice, who, say, rolled)

    @slash(to=complete.topic("place"), who=complete.who)
    async def move(
        self,
        interaction: Interaction,
        to: Sentence | None = None,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Move.

        Args:
            to: Where: in your own words, or a zone or square where there is a map
        """
        async with self.step(interaction) as referee:
            referee.play(Move(actor=referee.actor(who).id, to=to), say, rolled)

    @slash(who=complete.who)
    async def act(
        self, interaction: Interaction, what: Sentence, who: Name | None = None, say: Say | None = None
    ) -> None:
        """Spend your action on anything else, for the GM to rule on.

        Args:
            what: What you do
        """
        async with self.step(interaction) as referee:
            referee.play(Act(actor=referee.actor(who).id, what=what), say)

    @slash(spell=complete.topic("spell"), target=complete.topic("spell target", several=True), who=complete.who)
    async def cast(
        self,
        interaction: Interaction,
        spell: Name,
        target: Names | None = None,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Cast a spell from your sheet.

        Args:
            spell: The spell
            target: A name, a comma list, a side, Goblin *, or an area's zones
        """
        async with self.step(interaction) as referee:
            referee.play(Cast(actor=referee.actor(who).id, spell=spell, target=target), say, rolled)

    @slash(item=complete.topic("item"), target=complete.target, who=complete.who)
    async def use(
        self,
        interaction: Interaction,
        item: Name,
        target: Name | None = None,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Use up an item.

        Args:
            item: The item
            target: On whom, if not yourself
        """
        async with self.party_step(interaction) as referee:
            patient = referee.target(target) if target else None
            referee.play(Use(actor=referee.actor(who).id, item=item, target=patient), say, rolled)

    @slash(what=complete.topic("recover"), who=complete.who)
    async def recover(
        self,
        interaction: Interaction,
        what: Name | None = None,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Stand up, pick up your weapon, or get free.

        Args:
            what: The condition to end, if you have several
        """
        async with self.step(interaction) as referee:
            referee.play(Recover(actor=referee.actor(who).id, what=what), say, rolled)

    @slash(ability=complete.topic("save"), who=complete.anywhere)
    async def save(
        self,
        interaction: Interaction,
        ability: Name,
        edge: Edge | None = None,
        who: Names | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Roll a save.

        Args:
            ability: The ability that it uses, or crack
            edge: Roll two dice and keep the better or the worse
        """
        async with self.step(interaction) as here, at_their_table(here, who) as (referee, who):
            turns.save(referee, who, ability, edge, say, rolled)

    @slash(kind=complete.topic("rest"), who=complete.several_who)
    async def rest(
        self,
        interaction: Interaction,
        kind: Name,
        who: Names | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Rest between fights.

        Args:
            kind: Which rest
            who: Who rests; a GM may say party
        """
        async with self.party_step(interaction) as referee:
            referee.play(Rest(who=tuple(each.id for each in referee.actors(who)), kind=kind), say, rolled)
