"""The table that the Corpses tests play at.

       attack  defense  STR save  DEX save  CON save  chits
Brynn      +4       +5        +4        +3        +3      2
Ogre       +6       +3        +6        +2        +3      1
"""

from rules.engine.commands import Attack, Damage, Depart, GiveTurn, Heal, Next, Rest, SetCondition, SetStats
from rules.games.corpses import CORPSES
from rules.games.corpses.model.commands import Inflict
from tests.game import Game

BRYNN = (
    "level 2, str +2, dex +1, con +1, armor 2, hp 12, hit die d8, rations 3, "
    "weapon Sword d8+1 slashing, weapon Dagger d4 piercing"
)
OGRE = "level 3, str +3, dex -1, armor 1, hp 14, weapon Club d10 bludgeoning"

# The attacker's d20, then the defender's: enough to decide it whoever attacks.
HIT = [18, 2]
MISS = [2, 18]
FUMBLE = [1, 10]


class Fight(Game):
    """Brynn and an Ogre, with commands by name. Keywords such as `d20=[15, 3]` are dice; the rest are options."""

    def __init__(self, brynn="", ogre="", *, turn=None, **house_rules):
        super().__init__(CORPSES, **house_rules)
        self.add("Brynn", BRYNN, player=True)
        self.add("Ogre", OGRE)
        self.set("Brynn", brynn)
        self.set("Ogre", ogre)
        if turn:
            self.draw(turn)

    def ids(self, names):
        return tuple(each.id for each in self.state.find_all(names))

    def run(self, command, **words):
        options = {key: words.pop(key) for key in list(words) if key in command.__dataclass_fields__}
        self.do(command(**options), **words)

    def play(self, command, who=None, **words):
        """Act as `who`, or as the one whose turn it is."""
        self.run(command, actor=self[who or self.turn].id, **words)

    def attack(self, target, who=None, **words):
        self.play(Attack, who, target=self[target].id, **words)

    def draw(self, *chits, **words):
        self.run(Next, draws=chits, **words)

    def give_turn(self, name, **faces):
        self.run(GiveTurn, target=self[name].id, **faces)

    def set(self, names, stats):
        self.run(SetStats, who=self.ids(names), stats=stats)

    def damage(self, names, amount, type=None, **faces):
        self.run(Damage, targets=self.ids(names), amount=str(amount), type=type, **faces)

    def heal(self, names, **words):
        self.run(Heal, targets=self.ids(names), **words)

    def inflict(self, names, type, severity=None, **faces):
        severity = None if severity is None else str(severity)
        self.run(Inflict, targets=self.ids(names), type=type, severity=severity, **faces)

    def condition(self, names, name, **words):
        self.run(SetCondition, targets=self.ids(names), name=name, **words)

    def rest(self, names, kind, **faces):
        self.run(Rest, who=self.ids(names), kind=kind, **faces)

    def remove(self, names):
        self.run(Depart, who=self.ids(names))

    def chits(self, name):
        return self.exported(name)["chits"]

    def wounds(self, name):
        return self.exported(name)["wounds"]

    def conditions(self, name):
        return set(self.exported(name)["conditions"])

    @property
    def turn(self):
        return self.state.turn and self.state.turn.name

    @property
    def up(self):
        return [each.name for each in self.state.up()]

    @property
    def asked(self):
        """The open question as "Ogre: Dodge, Take It"."""
        question = self.question
        return question and f"{question.who.name if question.who else 'GM'}: {', '.join(question.options)}"
