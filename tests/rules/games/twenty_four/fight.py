from rules.engine.commands import Attack, GiveTurn, Next, SetCondition, SetStats
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.twenty_four.model.commands import Declare, SetRange, SetSpot, SetTerrain
from tests.game import Game
from tests.text import readable

# Faces for the 2d12 of rank 0. The three that hit beat any DC up to 21.
MISS, SUCCESS, PARTIAL, LEGENDARY = [1, 2], [11, 10], [12, 9], [12, 12]


class Fight(Game):
    """Ira, a player, against Guard, a foe. Ira is up, and they are at Melee unless `at` says otherwise."""

    def __init__(self, ira="", guard="", *, at="melee", terrain="", **house_rules):
        super().__init__(TWENTY_FOUR, **house_rules)
        self.add("Ira", ira, player=True)
        self.add("Guard", guard)
        self.do(Next(), d12=[10, 9, 5, 4])
        self.range("Ira", "Guard", at)
        self.do(SetTerrain(spots=terrain))

    def join(self, name, stats="", *, near=None, d12=(1, 1), **more):
        """A newcomer, last in the order unless `d12` says otherwise."""
        self.add(name, stats, d12=d12, **more)
        if near:
            self.range(name, near, "melee")

    def declare(self, intent, actor="Ira", target=None, **options):
        target = target or ("Guard" if actor == "Ira" else "Ira")
        return Declare(actor=self[actor].id, intent=intent, target=self[target].id, **options)

    def attack(self, **options):
        return Attack(actor=self["Ira"].id, target=self["Guard"].id, **options)

    def act(self, intent, d12, *answers, actor="Ira", target=None, **faces):
        """Give the actor the turn if need be, roll an action and answer its questions."""
        if self.state.up() != [self[actor]]:
            self.turn(actor)
        options = {key: faces.pop(key) for key in list(faces) if key in Declare.__dataclass_fields__}
        self.do(self.declare(intent, actor, target, **options), d12=d12, **faces)
        self.rolled = self.told
        for answer in answers:
            self.answer(answer)

    def turn(self, name):
        self.do(GiveTurn(target=self[name].id))

    def next(self, **faces):
        self.do(Next(), **faces)
        return self.state.turn and self.state.turn.name

    def range(self, one, other, to):
        self.do(SetRange(targets=(self[one].id,), others=(self[other].id,), range=to))

    def place(self, name, at):
        self.do(SetSpot(targets=(self[name].id,), at=at))

    def set(self, name, stats):
        self.do(SetStats(who=(self[name].id,), stats=stats))

    def condition(self, name, condition, **options):
        self.do(SetCondition(targets=(self[name].id,), name=condition, **options))

    def conditions(self, name):
        return self.exported(name)["conditions"]

    @property
    def apart(self):
        return self.exported("Ira")["ranges"]["Guard"]

    @property
    def options(self):
        return list(self.question.options) if self.question else []

    def hint(self, label, *, secrets=True):
        return readable(self.question.options[label], secrets=secrets)
