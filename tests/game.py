from rules.chance import Cup
from rules.data import from_json, to_json
from rules.engine.commands import Answer, Arrive, Start
from rules.errors import Refusal
from rules.text.lines import story
from tests.dice import ScriptedDice
from tests.sheets import write
from tests.text import readable


class Game:
    """One system's rules with no bot around them. Like the bot, it reloads the state for every command."""

    def __init__(self, system, **house_rules):
        self.system = system
        self.rules = system.HouseRules(**house_rules)
        self.state = system.State()
        self.marked = ""
        self.last_id = 0
        self.do(Start())

    def __getitem__(self, name):
        return self.state.find(name)

    def add(self, name, stats="", *, player=False, side=None, at=None, dice=None, **faces):
        """Seat a combatant and return their id."""
        self.last_id += 1
        side = side or ("party" if player else "foes")
        sheet = self.system.Sheet(id=self.last_id, name=name, side=side, player=player)
        write(sheet, stats, fresh=True, rules=self.rules)
        self.do(Arrive(combatant=sheet, at=at), dice=dice, **faces)
        return sheet.id

    def do(self, command, *, dice=None, **faces):
        """Apply a command with exactly these dice, such as d20=[15, 3], d8=4, draws=["Brynn"]."""
        scripted = ScriptedDice(**faces)
        state = from_json(self.system.State, to_json(self.state))
        events = self.system.apply(state, command, self.rules, Cup(dice or scripted))
        scripted.assert_spent()
        self.state, self.marked = state, self.system.word(events)

    def answer(self, choice, **faces):
        self.do(Answer(choice=choice), **faces)

    def refused(self, command):
        """The reason why a command is refused before any die is thrown."""
        try:
            self.do(command)
        except Refusal as refusal:
            return readable(refusal)
        raise AssertionError(f"not refused: {command!r}")

    def turn_card(self):
        card = self.system.turn_card(self.state, self.rules)
        return [story(card.headline), *card.details]

    def exported(self, name):
        return {"conditions": self[name].conditions} | self.system.exported(self.state, self.rules, self[name])

    @property
    def question(self):
        return self.system.question(self.state, self.rules)

    @property
    def told(self):
        """The last command's reply as the GM reads it."""
        assert self.marked, "nothing was told"
        return readable(self.marked)

    @property
    def shown(self):
        """The last command's reply as players read it."""
        assert self.marked, "nothing was told"
        return readable(self.marked, secrets=False)
