"""What the table needs from a game, and what every game gets without writing it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from pydantic import BaseModel

from rules.campaign import checks, dealings, fates, receiving, stash
from rules.campaign.careers import Creation, GainLevel, Levelling
from rules.campaign.commands import (
    Award,
    CallCheck,
    Count,
    Give,
    PassTime,
    RollCheck,
    SetDuration,
    SplitLoot,
    Stash,
    TakeLoot,
)
from rules.campaign.fates import Flee, Withdraw
from rules.campaign.passing import Passing, set_duration
from rules.campaign.receiving import Buy
from rules.chance import Cup
from rules.engine import morale
from rules.engine.choices import Asking, Offer, Question, QuestionKind, TurnCard
from rules.engine.commands import (
    Action,
    Arrive,
    Attack,
    Command,
    Correction,
    Depart,
    Next,
    Rest,
    Review,
    SetStats,
    Start,
    Use,
)
from rules.engine.play import Playing, SharedEvent
from rules.engine.scene import Scene, living
from rules.errors import Refusal
from rules.names import pick_name
from rules.sheets.combatant import Combatant
from rules.sheets.stock import Ware
from rules.sheets.writing import StatsLine
from rules.text import Line, Text, Words, note, some, story

S = TypeVar("S", bound=Scene[Any])
C = TypeVar("C", bound=Combatant)
H = TypeVar("H", bound=BaseModel)
P = TypeVar("P", bound=Playing[Any, Any, Any])
K = TypeVar("K", bound=Command)
Rule = Callable[[P, Any], object]

DO_IT_YOURSELF = "Use `/roll` for dice, and `/counter` for HP and other numbers."


class Template(NamedTuple):
    name: str
    blurb: str
    stats: str


class Game(ABC, Generic[S, C, H, P]):
    """One game's rules. It holds no state, so one object serves every table."""

    KEY: ClassVar[str]
    TITLE: ClassVar[str]
    IN_A_SENTENCE: ClassVar[str]
    """Its title at the start of a sentence."""
    HAS_RULES: ClassVar[bool] = True
    """Whether it resolves attacks itself, so that autopilot and the simulator have something to play."""

    State: type[S]
    Sheet: type[C]
    HouseRules: type[H]
    """Every field has a default and a description. An `Amendable` gives packs sections of the game's own."""
    PLAY: type[P]

    STATS: StatsLine[C, H]
    TIME: Passing[P, C]
    UNUSED_OPTIONS: ClassVar[Collection[str]] = ()
    """The options of shared commands that mean nothing here, which `/help` leaves out."""
    HEROES: ClassVar[Sequence[Template]]
    MONSTERS: ClassVar[Sequence[Template]]
    QUESTIONS: ClassVar[Mapping[str, QuestionKind]] = {}

    CREATION: ClassVar[Creation | None] = None
    """The steps of guided creation. Without them, a character is made in a form."""
    ADVICE: ClassVar[str] = DO_IT_YOURSELF
    """What to use in place of a command that the game lacks."""
    ADVICE_ON: ClassVar[Mapping[str, str]] = {}
    """Better advice on some of them, by their slash command."""

    def __init__(self) -> None:
        self._rules: dict[type[Command], Rule[P]] = {}
        self._waiting: set[type[Command]] = set()
        self.on(Start, lambda play, command: play.state.open(command.name))
        self.on(Review, lambda play, command: None)
        self.on(Arrive, self._arrive)
        self.on(SetStats, self._set_stats)
        self.on(morale.Rout, self._rout)
        self.on(Count, dealings.adjust)
        self.on(Award, dealings.award)
        self.on(Buy, receiving.buy)
        self.on(GainLevel, self._gain_level)
        self.on(Withdraw, self._withdraw)
        self.on(TakeLoot, dealings.take_loot)
        self.on(Stash, stash.put_in)
        self.on(SplitLoot, stash.split)
        self.on(Rest, self.TIME.rest)
        self.on(PassTime, self.TIME.pass_time)
        self.on(SetDuration, set_duration)
        self.on(CallCheck, lambda play, command: checks.call(play, command, self.roll_check))
        self.on(RollCheck, lambda play, command: checks.answer(play, command, self.roll_check))

    # Commands

    def on(self, kind: type[K], rule: Callable[[P, K], object]) -> None:
        """Give a kind of command its rule. `/help` names the first few actions, so list the commonest first."""
        assert kind.slash or not issubclass(kind, Action)
        self._rules[kind] = rule
        if self.waits(kind):
            self._waiting.add(kind)

    @property
    def commands(self) -> dict[str, type[Command]]:
        """The commands that the game has, by their slash command."""
        return {kind.slash: kind for kind in self._rules if kind.slash}

    def waits(self, kind: type[Command]) -> bool:
        """Return whether a kind of command has to wait while a question is open."""
        return False

    def apply(self, state: S, command: Command, rules: H, cup: Cup) -> Sequence[object]:
        """Change `state` and return the events, or raise a `Refusal`, after which the state must be dropped."""
        kind = type(command)
        rule = self._rules.get(kind)
        if kind is Use and not state.fighting and self._armor_to_use(state, cast(Use, command), rules):
            rule = self._wear
        if rule is None:
            advice = self.ADVICE_ON.get(command.slash, self.ADVICE)
            raise Refusal(f"{self.IN_A_SENTENCE} has no `/{command.slash}`. {advice}")
        if kind in self._waiting and (asked := self.question(state, rules)):
            raise asked.hold_up()
        if kind is Give and not state.fighting:  # it takes no action then
            rule = cast(Rule[P], dealings.give)
        if isinstance(command, Correction):  # or a condition that is given anew would get its last one's time
            for who in state.combatants:
                who.due = {name: left for name, left in who.due.items() if name in who.conditions}
        play = self.PLAY(state, rules, cup, self.STATS)
        leavers = state.each(cast(Depart, command).who) if kind is Depart else ()
        self.run(play, rule, command)
        for who in leavers:
            who.fled = False
        if state.bequests and not isinstance(command, Attack | Next):
            fates.settle_bequests(play)
        for each in state.combatants:
            if each.morale:
                morale.check(play)
                break
        return play.events

    def run(self, play: P, rule: Rule[P], command: Command) -> None:
        """Carry out a command by its rule. A game adds whatever comes before or after every command."""
        rule(play, command)

    @abstractmethod
    def place(self, play: P, newcomer: C, at: str | None) -> None:
        """Give someone who has just arrived their place in the fight."""

    def edit(self, play: P, who: C, stats: str) -> None:
        """Write a stats line onto a seated sheet. A game extends this with what follows from the change."""
        play.edit(who, stats)

    def set_scene(self, state: S, scenery: S, party_at: str | None) -> None:
        """Lay a prepared encounter's map under the party, in a game that has one."""

    def roll_check(self, play: P, who: C, bonuses: dict[str, int], dc: int | None, secret: bool) -> checks.Thrown:
        return checks.roll_d20(play, who, bonuses, dc, secret)

    def after_check(self, who: C) -> list[Offer]:
        """Return what someone may still do about their last check."""
        return []

    def _arrive(self, play: P, command: Arrive) -> None:
        assert isinstance(command.combatant, self.Sheet)
        command.combatant.ahead = 0
        play.state.bring_in(command.combatant)
        self.place(play, command.combatant, command.at)

    def _rout(self, play: P, command: morale.Rout) -> None:
        state, foes = play.state, play.state.each(command.who)
        state.routed = [id_ for id_ in state.routed if id_ not in command.who]
        if command.how == "fight on":
            play.say(story("🚩 {} {} on after all.", some(foes), "fights" if len(foes) == 1 else "fight"))
            return
        play.say(story("🚪 {} {} {}.", some(foes), "has" if len(foes) == 1 else "have", command.how))
        dealings.leave_loot(state, foes if command.how == "surrendered" else [])
        self._withdraw(play, Withdraw(who=command.who, how=command.how))

    def _set_stats(self, play: P, command: SetStats) -> None:
        for who in play.state.each(command.who):
            self.edit(play, who, command.stats)

    def _withdraw(self, play: P, command: Withdraw) -> None:
        leavers = play.state.each(command.who)
        self._rules[Depart](play, Depart(who=command.who))
        for who in [each for each in leavers if each.status != "dead"]:
            play.state.keep_withdrawn(who, command.how)

    def _armor_to_use(self, state: S, command: Use, rules: H) -> Ware | None:
        return receiving.carried_armor(self.STATS.stock.at(rules), state[command.actor], command.item)

    def _wear(self, play: P, command: Use) -> None:
        [who], armor = living([play.state[command.actor]]), self._armor_to_use(play.state, command, play.rules)
        assert armor
        if command.target not in (None, who.id):
            raise Refusal("Everyone puts on their own armor. `/give` hands it over.")
        play.say(receiving.wear(play, who, armor))

    # Levels

    def levelling(self, who: C, rules: H) -> Levelling:
        """Return the ways in which someone could gain a level. With none, they are at the top."""
        return Levelling({"level": "one more level"}, usual="level")

    @abstractmethod
    def gain_level(self, play: P, who: C, choice: str) -> Words:
        """Add a level in one of those ways, and return what it brought."""

    def ways_to_level(self, state: S, rules: H, who: C) -> Levelling:
        """Return the ways, or refuse if they can't gain a level now."""
        living([who])
        if state.fighting:
            raise Refusal("A level comes once the fight has ended.")
        ways = self.levelling(who, rules)
        if not ways.choices:
            raise Refusal("{} can rise no higher.", who)
        return ways if ways.usual in ways.choices else ways._replace(usual=None)

    def _gain_level(self, play: P, command: GainLevel) -> None:
        who = play.state[command.actor]
        ways = self.ways_to_level(play.state, play.rules, who)
        brought = self.gain_level(play, who, pick_name(command.choice or ways.usual or "", ways.choices, "choice"))
        told = Text("⭐ {} reaches **level {}**{}.", who, who.levels, Text(": {}", brought) if brought else "")
        play.say(story(who.gm_only(told, Text("⭐ {} gains a level.", who))))
        play.say(note(who.summary()))

    # Choices

    def question(self, state: S, rules: H) -> Question | None:
        return None

    def asking(self, state: S, rules: H) -> Asking | None:
        """Return the question without its words. A game that skips the wording simulates faster."""
        question = self.question(state, rules)
        return Asking(question.kind, question.who, question.options) if question else None

    def legal(self, state: S, rules: H) -> list[Offer]:
        """Return the ways to play on while no question is open, `Next` among them. `apply` takes every one."""
        offers = [Offer("End turn" if state.up() else "Next turn", Next(), main=True)]
        if (who := state.turn) and who.player and who.active and Flee in self._rules and not fates.is_cut_off(who):
            offers.append(Offer("Flee", Flee(actor=who.id)))
        return offers

    def policy(self, state: S, rules: H, who: C | None, aim_at: Collection[int] = ()) -> Command:
        """Return autopilot's answer to the open question, else its next command for `who`, who is up.

        It plays by their tactics, and goes for the foes whose ids are in `aim_at`, as far as it can.
        """
        if who and who.plays == "smart":
            return self.smart(state, rules, who, aim_at)
        return self.simple(state, rules, who, _quarry(state, who, aim_at) if who and who.plays == "wild" else aim_at)

    def simple(self, state: S, rules: H, who: C | None, aim_at: Collection[int] = ()) -> Command:
        """Do as `policy`, by simple tactics. Wild ones differ only in `aim_at`, and in never healing."""
        return self.forfeit(state, who) if who else Next()

    def smart(self, state: S, rules: H, who: C, aim_at: Collection[int] = ()) -> Command:
        """Do as `policy`, as a good player would who knows only what their side has been told."""
        return self.simple(state, rules, who, aim_at)

    def follow_ups(self, state: S) -> list[Offer]:
        """Return what is left to be settled at any moment, by buttons that outlast the turn's card."""
        return []

    def is_done(self, state: S, rules: H, who: C, last: str) -> bool:
        """Return whether `who`, who is still up after the slash command `last`, has nothing useful left to do."""
        return False

    def forfeit(self, state: S, who: C) -> Command:
        """Return the command that gives up the rest of this turn of `who`."""
        return Next(parts=(who.id,))

    # Words

    def word(self, events: Sequence[Any]) -> list[Line]:
        """Return what there is to tell. A small game says its lines as it goes, and has no events of its own."""
        return [line for event in events if isinstance(event, SharedEvent) for line in event.lines()]

    def label(self, rules: H, id_: str) -> str:
        """Return what people read and type for an answer. Orders and buttons store its id, which never changes."""
        return id_

    @abstractmethod
    def turn_card(self, state: S, rules: H) -> TurnCard: ...

    @abstractmethod
    def view(self, state: S, rules: H) -> list[Line]:
        """Return the whole fight, for `/status`."""

    @abstractmethod
    def exported(self, state: S, rules: H, who: C) -> dict[str, Any]:
        """Return the game's own keys for a combatant in `/gm export`."""

    @abstractmethod
    def manual(self, rules: H) -> Mapping[str, Words]:
        """Return the rules by topic as this table plays them, for `/help`."""

    def suggestions(self, state: S, rules: H, who: C | None) -> Mapping[str, Sequence[str]]:
        """Return the names for autocomplete, by topic. `who` is given only when the caller may see their sheet."""
        return {"condition": [name for each in state.combatants for name in each.conditions]}

    def suggest(self, state: S, rules: H, topic: str, who: C | None = None) -> Sequence[str]:
        return self.Sheet.RESTS if topic == "rest" else self.suggestions(state, rules, who).get(topic, [])

    def leftovers(self, state: S, rules: H) -> Iterable[Words]:
        """Return what the GM should know of homebrew that stays on sheets now that its pack has gone."""
        return ()


def _quarry(state: Scene[Any], who: Combatant, aim_at: Collection[int]) -> list[int]:
    """Return whom a wild thing goes for: whoever last hurt it, else anyone, the nearest first."""
    foes = state.active_enemies(who)
    foes = [foe for foe in foes if foe.id in aim_at] or foes
    grudge = state.grudges.get(who.id)
    foes = [foe for foe in foes if foe.id == grudge] or [foe for foe in foes if state.in_reach(who, foe)] or foes
    # A choice throws no dice, so that asking for it changes nothing. The count of turns spreads it about.
    return [foes[(who.id + state.turns_begun) % len(foes)].id] if foes else []


AnyGame = Game[Scene[Combatant], Combatant, BaseModel, Playing[Any, Any, Any]]
"""A game as seen from outside the rules, where only what all games share can be used."""
SomeGame = Game[Any, Any, Any, Any]
"""One game that a caller names, whatever its own types."""


def any_game(game: Game[S, C, H, P]) -> AnyGame:
    """Forget a game's own types. That is sound as long as it is handed only what it made."""
    return cast(AnyGame, game)


def require_rules(game: SomeGame) -> None:
    if not game.HAS_RULES:
        raise Refusal(f"This table has no rules to play. {DO_IT_YOURSELF}")
