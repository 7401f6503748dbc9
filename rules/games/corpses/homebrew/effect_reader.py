"""Reading effects from their words, such as `d4 damage and save con or paralyzed`.

effects = clause {"then" clause}
clause  = effect {"and" effect}
effect  = "(" effects ")" | "save" ABILITY "or" clause ["else" clause] | "if metal" clause ["else" clause]
        | "choose" option {"or" option} | a phrase
option  = [NAME ["(" TEXT ")"] ":"] clause
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Annotated, get_args

from pydantic import Field

from rules.errors import OverLimit, Refusal
from rules.games.corpses.abilities import ABILITIES, Ability, read_ability
from rules.games.corpses.homebrew import effects as fx
from rules.games.corpses.homebrew.effects import Effect, Effects, every, spelt
from rules.names import fold, tidy
from rules.packs.schema import read_by
from rules.text import Text, Words, bold, joined

LONGEST = 1_000
MOST_EFFECTS = 40
MOST_OPTIONS = 10
MOST_DICE, MOST_SIDES, MOST_BONUS = 20, 100, 999
LONGEST_OPTION = 40
NO_DC = "A save has no DC in Corpses, so leave it out. Every save has to reach the house rule `save_target`."

_MOST_FAULTS = 10

# Effects are stored as they print, with more brackets and words than were typed, so reading has room to spare.
_LONGEST_STORED = 4 * LONGEST
_DEEPEST, _DEEPEST_STORED = 6, 20

_DICE = r"(\d{0,4}d\d{1,4}(?: ?[-+] ?\d{1,4})?|\d{1,4})"
_WORD = r"(?!(?:and|then|or|else)(?![^ (),]))[^ (),:;]+"
_WORDS = rf"{_WORD}(?: {_WORD})*+"
_LOSABLE = rf"(?:armou?r|{'|'.join([*ABILITIES.values(), *ABILITIES])})(?![^ (),])"
_DC = r"(?:vs\.? )?(?:dc ?)?\d+"
_SAVE = rf"save (?:{_DC} )?(?:vs\.? )?(?P<after>[^ (),]+)|(?:{_DC} )?(?P<before>[^ (),]+) save(?![^ ,])"
_NAME = re.compile(r"[^\W\d_][\w' -]*")
_KEYWORDS = {"save", "if", "choose", "lose", "destroy", "heal", "end", "push", "for", "damage", "nothing", "as", "with"}
_EXAMPLES = (
    "An effect is a condition, or the like of `d4 damage`, `heal d6`, `end prone`, `blind for 2 rounds`, "
    "`lose 1 armor` or `save con or prone`. `/help topic:effects` lists them."
)


def read_effects(text: str, unknown_in: Callable[[Effects], Iterable[Words]] = lambda _: ()) -> Effects:
    """Read what somebody wrote, within the limits. `unknown_in` gives the faults of the names that it uses."""
    if len(" ".join(text.split())) > LONGEST:
        raise OverLimit(f"Effects can have {LONGEST:,} characters at most.")
    effects = _Reader(text, _DEEPEST).whole(unknown_in)
    _check_size(effects)
    return effects


def legible_in(text: str) -> Effects:
    """Return the plain effects that can be made out in text that may be faulty, so that their names can be checked."""
    reader = _Reader(text[:_LONGEST_STORED], _DEEPEST)
    with suppress(Refusal):
        reader.whole()
    return tuple(reader.phrases)


@lru_cache(maxsize=2_048)
def parse_effects(text: str) -> Effects:
    """Read stored effects."""
    return _Reader(text, _DEEPEST_STORED).whole()


def is_condition_name(name: str) -> bool:
    """Return whether effects could name a condition that is called this, in its folded form."""
    words = name.split()
    if not (_NAME.fullmatch(name) and re.fullmatch(_WORDS, name)) or re.match(_LOSABLE, name):
        return False
    return _KEYWORDS.isdisjoint(words) and not re.fullmatch(_DICE, words[0]) and name not in get_args(fx.Deed)


def _stored(text: str) -> str:
    _check_size(parse_effects(text))
    return text


def _check_size(effects: Effects) -> None:
    found = list(every(effects))
    if len(found) > MOST_EFFECTS:
        raise OverLimit(f"That is {len(found)} effects, and there can be {MOST_EFFECTS} at most.")
    if found.count(fx.SKEWER) > 1:
        raise Refusal("`skewer` can come only once.")


WrittenEffects = Annotated[str, read_by(lambda text: spelt(read_effects(text)))]
StoredEffects = Annotated[str, Field(max_length=_LONGEST_STORED), read_by(lru_cache(maxsize=2_048)(_stored))]


class _Reader:
    def __init__(self, text: str, deepest: int) -> None:
        self.rest, self.room = " ".join(text.split()).removesuffix("."), deepest
        self.phrases: list[Effect] = []
        self.faults: list[Words] = []

    def whole(self, unknown_in: Callable[[Effects], Iterable[Words]] = lambda _: ()) -> Effects:
        """Return all the effects, or refuse with every fault that could be reached."""
        effects: Effects = ()
        with self._noting_faults():
            effects = self._effects()
            self._require_end()
        if faults := [*dict.fromkeys([*self.faults, *unknown_in(tuple(self.phrases))])]:
            raise Refusal(joined(faults[:_MOST_FAULTS], " "))
        return effects

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.faults.append(Text(refusal))

    def _require_end(self) -> None:
        if self._take(r"or\b"):
            raise Refusal("`or` belongs after a save or in a choice: `save con or deaf`, `choose deaf or blind`.")
        if self.rest:
            raise Refusal("I can't read {}. Join effects with `and` or `then`.", bold(self.rest[:50]))

    def _take(self, pattern: str) -> re.Match[str] | None:
        match = re.match(pattern, self.rest, re.IGNORECASE)
        if match:
            self.rest = self.rest[match.end() :].lstrip()
        return match

    def _keyword(self, word: str) -> bool:
        return bool(self._take(rf"(?:, ?)?(?:{word})(?![^ (:])"))

    def _effects(self) -> Effects:
        effects = self._clause()
        while self._keyword("(?:and )?then"):
            effects += self._clause()
        return effects

    def _clause(self) -> Effects:
        if not self.room:
            raise Refusal("The saves, choices and brackets are nested too deeply.")
        self.room -= 1
        effects = self._effect()
        while self._keyword("and(?! then )") or self._take(r",(?! ?(?:and|then|or|else)\b)"):
            effects += self._effect()
        self.room += 1
        return effects

    def _effect(self) -> Effects:
        if self._take(r"\("):
            effects = self._effects()
            if not self._take(r"\)"):
                raise Refusal("A bracket is not closed.")
            return effects
        if match := self._take(_SAVE):
            return (self._save(match),)
        if self._keyword("if (?:in )?metal"):
            return (fx.IfMetal(self._clause(), self._otherwise()),)
        if self._take(r"choose(?![^ (:]):?"):
            return (self._choice(),)
        if match := self._take(rf"lose {_DICE} ({_LOSABLE}(?: and {_LOSABLE}(?! save))*)"):
            with self._noting_faults():
                return (fx.Lose(_dice(match[1]), tuple(dict.fromkeys(map(_losable, fold(match[2]).split(" and "))))),)
            return ()
        if not (match := self._take(_WORDS)):
            where = Text("before {}", bold(self.rest[:50])) if self.rest else "at the end"
            raise Refusal("An effect is missing {}. {}", where, _EXAMPLES)
        if (phrase := fold(match[0])) != "nothing":
            with self._noting_faults():
                self.phrases.append(_phrase(phrase))
                return (self.phrases[-1],)
        return ()

    def _save(self, words: re.Match[str]) -> fx.Save:
        ability: Ability = "con"  # stands in for one that can't be read
        with self._noting_faults():
            ability = read_ability(words["after"] or words["before"])
        if self._take(rf"\(?{_DC}\)?") or re.search(_DC, words[0], re.IGNORECASE):
            self.faults.append(NO_DC)
        if not self._keyword("or"):
            raise Refusal(f"A save is followed by `or` and what a failure brings: `save {ability} or prone`.")
        return fx.Save(ability, self._clause(), self._otherwise())

    def _otherwise(self) -> Effects:
        return self._clause() if self._keyword("else") else ()

    def _choice(self) -> fx.Choose:
        options = [self._option()]
        while self._keyword("or"):
            options.append(self._option())
        if not 2 <= len(options) <= MOST_OPTIONS:
            raise Refusal(f"A choice has 2 to {MOST_OPTIONS} options, with `or` between them: `choose deaf or blind`.")
        if not self.faults and len({fold(option.id) for option in options}) < len(options):
            self.faults.append("Two options of one choice have the same name.")
        return fx.Choose(tuple(options))

    def _option(self) -> fx.Option:
        head = self._take(rf"({_WORDS}) ?(?:\(([^()]{{0,100}})\))? ?:")
        effects = self._clause()
        id_ = tidy(head[1], "An option's name") if head else spelt(effects).capitalize()
        # Anyone can read an option's name, so it holds none of a foe's numbers unless its author puts them there.
        if not head and (re.search(r"[\d(:]| or ", id_) or len(id_) > LONGEST_OPTION):
            self.faults.append(
                Text("The option {} needs a name, as in `choose Burn: d6 damage or Trip: prone`.", bold(id_[:50]))
            )
        elif len(id_) > LONGEST_OPTION:
            self.faults.append(f"An option's name can have {LONGEST_OPTION} characters at most.")
        return fx.Option(id_, (head[2] or "").strip() if head else "", effects)


def _phrase(phrase: str) -> Effect:
    for deed in get_args(fx.Deed):
        if phrase == deed:
            return fx.Do(deed)
    if match := re.fullmatch(rf"{_DICE} (?:more )?(?:([^\W\d_][\w-]*) )?damage", phrase):
        return fx.Harm(_dice(match[1]), match[2])
    if match := re.fullmatch(rf"heals? {_DICE}(?: hp)?", phrase):
        return fx.Heal(_dice(match[1]))
    if match := re.fullmatch(rf"{_DICE} stress", phrase):
        return fx.Stress(_dice(match[1]))
    if match := re.fullmatch(rf"destroy {_DICE} (flammable|things?)", phrase):
        return fx.Destroy(_dice(match[1]), only_flammable=match[2] == "flammable")
    if match := re.fullmatch(r"push(?: ([1-9]\d{0,2}) (?:feet|ft))?", phrase):
        return fx.Push(int(match[1] or 10))
    if match := re.fullmatch(r"ends? (.+)", phrase):
        return fx.End(_condition(match[1], phrase))
    if match := re.fullmatch(r"(.+) for ([1-9]\d?) (round|turn)s?", phrase):
        return fx.Give(_condition(match[1], phrase), int(match[2]), "turn" if match[3] == "turn" else "round")
    return fx.Give(_condition(phrase, phrase))


def _condition(name: str, phrase: str) -> str:
    if not is_condition_name(name):
        raise Refusal("I can't read {}. {}", bold(phrase[:50]), _EXAMPLES)
    return tidy(name, "A condition")


def _losable(word: str) -> fx.Losable:
    return "armor" if word.startswith("armo") else read_ability(word)


def _dice(text: str) -> str:
    """Read plain dice. Others can be refused as they are rolled, which would hold up a fight for good."""
    text = fold(text).replace(" ", "")
    count, die, sides, bonus = re.findall(r"(\d*)(d(\d+))?(?:[-+](\d+))?", text)[0]
    if die:
        fits = 1 <= int(count or 1) <= MOST_DICE and 1 <= int(sides) <= MOST_SIDES and int(bonus or 0) <= MOST_BONUS
    else:
        fits = int(count) <= MOST_BONUS
    if not fits or not text.isascii():
        raise OverLimit(
            "{} is out of bounds. An effect rolls 1 to {} dice of up to {} sides, and its number is {} at most.",
            bold(text),
            MOST_DICE,
            MOST_SIDES,
            MOST_BONUS,
        )
    return text
