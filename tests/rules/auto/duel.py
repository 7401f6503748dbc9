from rules.auto.fight import Fight, Matchup
from rules.auto.tally import compare
from tests.game import Game


class Duel(Game):
    """A player's Hero against a Foe, not yet started."""

    def __init__(self, system, hero="", foe="", **house_rules):
        super().__init__(system, **house_rules)
        self.hero, self.foe = self.add("Hero", hero, player=True), self.add("Foe", foe)
        self.orders = []

    @property
    def matchup(self):
        return Matchup.of(self.state, self.rules, self.orders)

    def fight(self, index=0, seed=1):
        return Fight(self.system, self.matchup, seed, index)

    def tally(self, fights):
        return compare(self.system, [self.matchup], 1, range(fights))[0]

    def events(self, kinds, fights=1):
        """Those of these kinds, from fight after fight."""
        for index in range(fights):
            fight = self.fight(index)
            while not fight.over:
                yield from (event for beat in fight.play_on() for event in beat.events if isinstance(event, kinds))
