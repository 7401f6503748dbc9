from rules.chance import RandomDice
from rules.engine.commands import Attack, Cast, Damage, GiveTurn, Move, Next, SetStats
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.commands import Engage, Place, SetGrid, SetTerrain, SetZone
from tests.game import Game

# Hale has +5 to hit, base 10, 20 HP and Defense 14, and bears 5 Stress. The Troll has +3 to hit and base 5.
HALE = (
    "class warrior 1, fortitude 3, agility 1, will 2, training 2, damage bonus 2, trained medium, "
    "armor Mail medium base 13 cap 2 penalty 1, weapon greatsword"
)
TROLL = "fortitude 2, agility 3, hp 100, defense 15, weapon sword"
MISS = [1, 2]


class Table(Game):
    """Hale, a player, and the Troll, a foe, before the fight. Both take more stats."""

    def __init__(self, hale="", troll="", **house_rules):
        super().__init__(TWO_D10, **house_rules)
        self.add("Hale", f"{HALE}, {hale}", player=True)
        self.add("Troll", f"{TROLL}, {troll}")

    def command(self, kind, actor="Hale", **options):
        """A deed, with names where it takes ids."""
        names = ("second_target", "against") if kind is Cast else ("target", "second_target", "against")
        ids = {key: self[options[key]].id for key in names if isinstance(options.get(key), str)}
        return kind(actor=self[actor].id, **options | ids)

    def play(self, kind, actor="Hale", d10=(), **options):
        self.do(self.command(kind, actor, **options), d10=d10)

    def why_not(self, kind, actor="Hale", **options):
        return self.refused(self.command(kind, actor, **options))

    def attack(self, d10, actor="Hale", target=None, **options):
        self.play(Attack, actor, d10, target=target or ("Hale" if actor == "Troll" else "Troll"), **options)

    def cast(self, spell, target=None, d10=(), actor="Hale"):
        self.play(Cast, actor, d10, spell=spell, target=target)

    def engage(self, actor="Hale", target="Troll"):
        self.play(Engage, actor, target=target)

    def move(self, to, actor="Hale", d10=()):
        self.play(Move, actor, d10, to=to)

    def start(self):
        """Everyone goes in the order that they were added."""
        faces = [10, 10, 5, 4, 1, 3, 1, 1]
        self.do(Next(), d10=faces[: 2 * len(self.state.combatants)])
        return self

    def join(self, name, stats="", **more):
        """A newcomer, who in a fight goes last."""
        self.add(name, stats, d10=[1, 1] if self.state.fighting else [], **more)

    def next(self, d10=()):
        self.do(Next(), d10=d10)
        return self.state.turn.name

    def turn(self, name, d10=()):
        self.do(GiveTurn(target=self[name].id), d10=d10)

    def set(self, name, stats):
        self.do(SetStats(who=(self[name].id,), stats=stats))

    def damage(self, name, amount, d10=()):
        self.do(Damage(targets=(self[name].id,), amount=str(amount)), d10=d10)

    def zones(self, *names, **terrain):
        """A chain of zones, with everyone in the first."""
        for before, name in zip([None, *names], names, strict=False):
            self.do(SetZone(name=name, links=before, terrain=terrain.get(name)))
        return self

    def grid(self, width=12, height=12, **places):
        self.do(SetGrid(width=width, height=height))
        for name, at in places.items():
            self.place(name, at)
        return self

    def terrain(self, squares, kind):
        self.do(SetTerrain(squares=squares, kind=kind))

    def place(self, name, at):
        self.do(Place(targets=(self[name].id,), at=at))

    def of(self, name, key):
        return self.exported(name)[key]

    @property
    def asked(self):
        return self.question and (self.question.kind, self.question.who.name)

    @property
    def offers(self):
        return {offer.label: offer for offer in TWO_D10.legal(self.state, self.rules)}

    def autopilot(self):
        """Play the policy's next command, and return it."""
        who = self.question.who if self.question else self.state.up()[0]
        command = TWO_D10.simple(self.state, self.rules, who)
        self.do(command, dice=RandomDice(0))
        return command


def fight(hale="", troll="", **house_rules):
    """Hale's turn, with all three actions."""
    return Table(hale, troll, **house_rules).start()


def melee(hale="", troll="", **house_rules):
    """Hale's turn, engaged with the Troll, with two actions left."""
    game = fight(hale, troll, **house_rules)
    game.engage()
    return game
