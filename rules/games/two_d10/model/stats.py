"""The keys of a 2d10 stats line."""

import re
from dataclasses import replace

from rules.errors import OverLimit, Refusal
from rules.games.two_d10.equipment import gear
from rules.games.two_d10.equipment.changes import RULES_CONDITIONS, gives_something, read_condition
from rules.games.two_d10.equipment.projects import LONGEST_PRODUCT, read_project, take_clauses
from rules.games.two_d10.equipment.stock import Stock
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.sheet import AGILITY_FOR_TWO_WEAPON, Sheet
from rules.games.two_d10.model.stance import MOST_ACTIONS
from rules.games.two_d10.stock import STOCK
from rules.names import fold, pick_name, tidy, tidy_folded
from rules.sheets.combatant import COMMON_KEYS
from rules.sheets.stats import (
    MOST,
    MOST_OF_A_KIND,
    Entry,
    Key,
    Writing,
    entries,
    flag_key,
    list_key,
    match_key,
    modifier_key,
    number_key,
    write_stats,
)
from rules.sheets.tactics import TACTICS_KEYS
from rules.sheets.writing import StatsLine
from rules.text import Text, bold, scrubbed

_NOT_MADE = ("name", "side", "hp", "stress", "dead", "condition", "actions", "reaction", "project")
_EXAMPLES = "`weapon sword magic 1`, `armor Mail medium base 14` or `item Salve heals 2d6`"


def read_product(text: str) -> str:
    """Read `makes`: one stats entry, for something that work could give."""
    if len(text) > LONGEST_PRODUCT or len(found := entries(scrubbed(text))) != 1:
        raise Refusal(f"`makes` is one stats entry of up to {LONGEST_PRODUCT} characters, such as {_EXAMPLES}.")
    keyed = match_key(found[0], KEYS)
    if not keyed or keyed[0].name in _NOT_MADE:
        raise Refusal(
            "{} is nothing that can be made. Give `makes` a stats entry such as {}.", bold(found[0]), _EXAMPLES
        )
    return found[0]


def add_word(words: list[str], word: str, what: str) -> None:
    if fold(word) in map(fold, words):
        return
    if len(words) >= MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} of `{what}` at most.")
    words.append(word)


def _stock(entry: Entry) -> Stock:
    return entry.writing.known if isinstance(entry.writing.known, Stock) else Stock()


def _class(sheet: Sheet, entry: Entry) -> None:
    key = list_key(
        "class", "classes", "", lambda entry: gear.read_class(entry, _stock(entry).hp_per_level, sheet.classes)
    )
    key.write(sheet, entry)
    if len(sheet.classes) > gear.MOST_CLASSES:
        raise OverLimit(f"A sheet holds {gear.MOST_CLASSES} classes at most.")


def _hp(sheet: Sheet, entry: Entry) -> None:
    if entry.verb == "-=":  # HP stops at 0
        sheet.hp = max(entry.number(sheet.hp, -MOST), 0)
        return
    sheet.hp, most = entry.pool(sheet.hp, sheet.max_hp)
    if most == 0:
        raise Refusal("The maximum must be 1 or more.")
    sheet.set_max_hp = most or sheet.set_max_hp


def _spell_points(sheet: Sheet, entry: Entry) -> None:
    sheet.spell_points, most = entry.pool(sheet.spell_points, sheet.max_spell_points)
    if most is not None:
        sheet.max_spell_points = most


def _casting(sheet: Sheet, entry: Entry) -> None:
    sheet.casting = "mind" if entry.verb == "no" else gear.read_ability(entry.value)


def _armor(sheet: Sheet, entry: Entry) -> None:
    sheet.armor = (
        None
        if entry.verb == "no" or fold(entry.value) == "none"
        else gear.read_armor(entry, homebrew=_stock(entry).armor)
    )
    if sheet.armor and sheet.armor.base == gear.UNARMORED and "base" not in fold(entry.value):
        entry.remark(
            Text("{} adds nothing to Defense. Give it a `base` above {}.", bold(sheet.armor.name), gear.UNARMORED)
        )


def _ac(sheet: Sheet, entry: Entry) -> None:
    sheet.set_defense = min(entry.armor_class(), MOST)


def _weapon(entry: Entry) -> gear.Weapon:
    homebrew = _stock(entry).weapons
    weapon = gear.read_weapon(entry, homebrew=homebrew)
    if gear.is_unknown_and_weak(weapon) and gear.kind_of(weapon.name) not in homebrew:
        entry.remark(
            Text(
                "{} is no weapon that I know, so it hits like fists. "
                "Give it a `constant`, or end its name with one from `/help topic:weapons`.",
                bold(weapon.name),
            )
        )
    elif re.search(r"\b(throw|javelin|dart)", fold(weapon.name)) and not weapon.ranged:
        entry.remark(Text("{} is not read as a ranged weapon. Add `range short` if it is thrown.", bold(weapon.name)))
    return weapon


def _project(sheet: Sheet, entry: Entry) -> None:
    value, material, makes = take_clauses(entry.value) if entry.verb == "=" else (entry.value, None, None)
    clauses: dict[str, str | None] = {}
    if material:
        clauses["material"] = None if fold(material) == "none" else tidy(material, "A material")
    if makes:
        clauses["makes"] = read_product(makes)
    key = list_key("project", "projects", "", lambda entry: read_project(entry, sheet.projects, clauses))
    key.write(sheet, replace(entry, value=value))


def _actions(sheet: Sheet, entry: Entry) -> None:
    sheet.stance.actions = entry.number(sheet.stance.actions, 0, MOST_ACTIONS)


def _reaction(sheet: Sheet, entry: Entry) -> None:
    sheet.stance.reaction = entry.flag()


def _condition(sheet: Sheet, entry: Entry) -> None:
    held = list(sheet.noted_conditions)
    if entry.verb == "no":
        for name in [pick_name(entry.value, held, "`condition`")] if entry.value else held:
            sheet.shed(name)
        return
    try:
        name, changes = read_condition(entry.value)
    except Refusal:
        if not entry.writing.stored:
            raise
        name, changes = tidy(entry.value, "A condition"), ()  # from when brackets were only text
    if fold(name) in RULES_CONDITIONS:
        raise Refusal("That follows from the sheet: write `hp 0`, `dead`, or more `stress` than they can bear.")
    add_word(held, name, "condition")
    sheet.take_on(name, changes)


def _override_key(spellings: str, field: str, formula: str, low: int = 0) -> Key[Sheet]:
    """Make a key for a number that replaces a formula, until `no KEY` brings the formula back."""

    def write(sheet: Sheet, entry: Entry) -> None:
        setattr(sheet, field, None if entry.verb == "no" else entry.number(getattr(sheet, formula), low))

    return Key(spellings, f"{spellings.partition('|')[0]} 15", write, late=True)


def _word_key(spellings: str, field: str, example: str) -> Key[Sheet]:
    what = spellings.partition("|")[0]

    def write(sheet: Sheet, entry: Entry) -> None:
        words = getattr(sheet, field)
        if entry.verb != "no":
            add_word(words, tidy_folded(entry.value), what)
        elif entry.value:
            words.remove(pick_name(entry.value, words, f"`{what}`"))
        else:
            words.clear()

    return Key(spellings, example, write)


def _rating_key(spellings: str, example: str) -> Key[Sheet]:
    """Degrees for an element or a tag: `resist fire 2`, `resist fire += 1`, `no resist fire`."""
    field = spellings.partition("|")[0]

    def write(sheet: Sheet, entry: Entry) -> None:
        ratings = getattr(sheet, field)
        if entry.verb == "no":
            for name in [pick_name(entry.value, ratings, f"`{field}`")] if entry.value else list(ratings):
                del ratings[name]
            return
        match = re.fullmatch(r"(.+?) ?(\+=|-=|[ :=]) ?([+-]?\d+)", entry.value)
        if not match:
            raise Refusal("It needs a name and then a number of degrees.")
        name = tidy_folded(match[1])
        add_word(list(ratings), name, field)
        amount = replace(entry, verb="+=" if match[2] == "+=" else "-=" if match[2] == "-=" else "=", value=match[3])
        ratings[name] = amount.number(ratings.get(name, 0), 0, 99)

    return Key(spellings, example, write)


KEYS: list[Key[Sheet]] = [
    Key("class|classes", "class warrior 1", _class),
    modifier_key("fortitude|fort", "fortitude", -5, 10),
    modifier_key("agility|agi", "agility", -5, 10),
    modifier_key("mind", "mind", -5, 10),
    modifier_key("will", "will", -5, 10),
    number_key("training", "training", -99, 99),
    Key("armor|armour", "armor Mail medium base 13 cap 2 penalty 1", _armor),
    _word_key("trained|trained in", "trained", "trained medium"),
    list_key(
        "weapon|weapons", "weapons", "weapon Maul constant 4 attack fortitude", _weapon, continues=gear.only_describes
    ),
    list_key(
        "spell|spells",
        "spells",
        "spell Bolt actions 2 cost 1 base 6 element fire",
        gear.read_spell,
        continues=gives_something,
    ),
    list_key("item|items", "items", "item Potion x2 heals 2d6", gear.read_item, continues=gives_something),
    Key("hp|hit points|health", "hp 12/20", _hp, pool=True),
    _override_key("max hp|hp max|maximum hp|max hit points", "set_max_hp", "max_hp", 1),
    _override_key("defense|defence", "set_defense", "unguarded_defense"),
    Key("ac|armor class|armour class", "ac 14", _ac),
    _override_key("max stress|maximum stress", "set_max_stress", "max_stress"),
    number_key("stress", "stress"),
    Key("spell points|sp", "spell points 2/5", _spell_points, pool=True),
    number_key("recharge", "recharge"),
    Key("casting", "casting will", _casting),
    number_key("extra attacks|extra attack", "extra_attacks", 0, 20),
    number_key("damage bonus", "damage_bonus", -99, 99),
    number_key("precise|precise strike", "precise", 0, 99),
    number_key("two weapon|two weapons", "two_weapon", 0, 2),
    _rating_key("resist|resists|resistance", "resist fire 2"),
    _rating_key("pierce", "pierce fire 2"),
    _rating_key("empower", "empower fire 1"),
    _rating_key("bane", "bane undead 1"),
    _word_key("tag|tags", "tags", "tag undead"),
    flag_key("sure-footed", "sure_footed"),
    flag_key("flying", "flying"),
    number_key("speed", "speed", 0, 99),
    number_key("crafting", "crafting", -99, 99),
    Key("project|projects", "project Shield price 160 needs 4 target 12 tokens 1", _project),
    Key("actions", "actions 2", _actions),
    Key("reaction", "reaction no", _reaction),
    Key("condition|conditions", "condition Blessed (fortitude += 2)", _condition),
    flag_key("dead", "dead"),
    *TACTICS_KEYS,
    *(key for key in COMMON_KEYS if key.name != "class"),
]


def _write(sheet: Sheet, line: str, writing: Writing, rules: HouseRules | None) -> None:
    hp, max_hp = sheet.hp, sheet.max_hp
    writing.known = rules and rules.stock
    used = write_stats(sheet, line, KEYS, writing)
    _check_prerequisites(sheet)
    if sheet.set_max_hp == sheet.formula_hp:
        sheet.set_max_hp = None
    if "hp" not in used:
        grown = max(sheet.max_hp - max_hp, 0) if hp and "max hp" not in used else 0
        sheet.hp = sheet.max_hp if writing.fresh and hp == max_hp else hp + grown
    elif sheet.hp > hp and "dead" not in used:
        sheet.dead = False
    sheet.hp = 0 if sheet.dead else min(sheet.hp, sheet.max_hp)


def _check_prerequisites(sheet: Sheet) -> None:
    if "heavy" in sheet.trained and not {"light", "medium"}.intersection(sheet.trained):
        raise Refusal("`trained heavy` needs `trained light` or `trained medium` as well.")
    if sheet.two_weapon and sheet.agility < (needed := AGILITY_FOR_TWO_WEAPON[sheet.two_weapon]):
        raise Refusal(f"`two weapon {sheet.two_weapon}` needs Agility {needed}. Raise the one or lower the other.")


STATS = StatsLine[Sheet, HouseRules](
    KEYS, _write, detail_columns=(("level", "class"),), ranged_by_name=True, stock=STOCK
)
