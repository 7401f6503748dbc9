"""What time does to those at a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.campaign import clock
from rules.campaign.commands import PassTime, SetDuration
from rules.engine.commands import Rest
from rules.engine.play import Playing
from rules.errors import Refusal
from rules.names import fold, pick_name
from rules.sheets.combatant import Combatant
from rules.text import bold, note, some, story

C = TypeVar("C", bound=Combatant)
P = TypeVar("P", bound=Playing[Any, Any, Any])


@dataclass(frozen=True)
class Passing(Generic[P, C]):
    """A game's rests and durations."""

    minutes: Mapping[str, int]
    """How long each rest takes."""
    give_rest: Callable[[P, list[C], str], Sequence[C]]
    """It returns those who could take the rest."""
    end_condition: Callable[[P, C, str], None]
    recover: Callable[[P, C, int], None] = lambda play, who, minutes: None
    """What comes back by itself in so many minutes."""

    def rest(self, play: P, command: Rest) -> None:
        kind = pick_name(fold(command.kind).removesuffix(" rest"), self.minutes, "rest")
        resting, minutes = play.state.resting(command.who), self.minutes[kind]
        party = {who.id for who in play.state.party() if who.status != "dead"}
        if not (command.by_gm and party and party <= set(command.who)):
            for who in self.give_rest(play, resting, kind):
                who.ahead += minutes
                self._live(play, who, minutes, [name for name, left in who.due.items() if left <= minutes])
            return
        if rested := [who for who in resting if who.ahead > minutes / 2]:
            play.say(note("Already rested in this time: {}.", some(rested)))
        others = [who for who in resting if who not in rested]
        if not rested or any(who.status != "dead" for who in others):
            self.give_rest(play, others, kind)
        self.pass_time(play, PassTime(minutes=minutes))

    def pass_time(self, play: P, command: PassTime) -> None:
        state, minutes = play.state, command.minutes
        if state.fighting:
            raise Refusal("A fight goes by rounds. The clock moves again after `/encounter end`.")
        state.minutes += minutes
        play.say(story("🕰️ {} later, it is **{}**.", clock.length(minutes), clock.reading(state.minutes)))
        for who in state.combatants:
            new, who.ahead = minutes - who.ahead, max(who.ahead - minutes, 0)
            who.due = {name: left - minutes for name, left in who.due.items()}
            self._live(play, who, max(new, 0), [name for name, left in who.due.items() if left <= 0])

    def _live(self, play: P, who: C, minutes: int, run_out: list[str]) -> None:
        for name in [*who.timers, *run_out]:
            who.due.pop(name, None)
            self.end_condition(play, who, name)
        who.timers.clear()
        if minutes and who.status != "dead":
            self.recover(play, who, minutes)


def set_duration(play: Playing[Any, Any, Any], command: SetDuration) -> None:
    """Let a condition that was just given end by the clock. A game may have shortened its name, or withheld it."""
    wanted, timed = fold(command.name), {}
    for who in play.state.each(command.targets):
        if held := [name for name in who.conditions if f"{wanted} ".startswith(f"{fold(name)} ")]:
            name = max(held, key=len)
            who.due[name], timed[name] = command.minutes, True
    if not timed and wanted in ("dead", "down"):
        raise Refusal("Being {} does not run out, so leave `lasts` out.", wanted)
    for name in timed:
        play.say(note("{} lasts {}, by `/time`.", bold(name), clock.length(command.minutes)))
