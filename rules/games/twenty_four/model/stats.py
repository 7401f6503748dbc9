"""The keys of a 24-System stats line."""

from rules.errors import OverLimit, Refusal
from rules.games.twenty_four.model.body import MOST_FOOTING, PARTS, Part
from rules.games.twenty_four.model.gear import ARMOR, only_describes, read_weapon
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.roll import SKILLS, TOP_RANK, Skill
from rules.games.twenty_four.model.sheet import Sheet, check_room, read_token
from rules.games.twenty_four.model.terrain import read_spot
from rules.games.twenty_four.model.tokens import TOKENS
from rules.games.twenty_four.stock import STOCK
from rules.names import fold, pick, pick_name, tidy
from rules.sheets.combatant import COMMON_KEYS
from rules.sheets.gear import take_count
from rules.sheets.items import ITEM_KEY
from rules.sheets.stats import MOST, MOST_OF_A_KIND, Entry, Key, Writing, list_key, number_key, write_stats
from rules.sheets.tactics import TACTICS_KEYS
from rules.sheets.writing import StatsLine


def _rank_key(skill: Skill) -> Key[Sheet]:
    def write(sheet: Sheet, entry: Entry) -> None:
        sheet.ranks[skill] = entry.number(sheet.ranks[skill], 0, TOP_RANK)

    return Key(skill, f"{skill} 2", write, is_ability=True)


def _part_key(part: Part) -> Key[Sheet]:
    def write(sheet: Sheet, entry: Entry) -> None:
        sheet.wounds[part] = entry.number(sheet.wounds[part], 0, PARTS[part].most)

    return Key(part, f"{part} 1", write)


def _stamina(sheet: Sheet, entry: Entry) -> None:
    sheet.stamina, most = entry.pool(sheet.stamina, sheet.max_stamina)
    if most == 0:
        raise Refusal("The maximum must be 1 or more.")
    sheet.max_stamina = most or sheet.max_stamina


def _max_stamina(sheet: Sheet, entry: Entry) -> None:
    sheet.max_stamina = entry.number(sheet.max_stamina, 1)
    sheet.stamina = min(sheet.stamina, sheet.max_stamina)


def _armor(sheet: Sheet, entry: Entry) -> None:
    weights = {str(weight): weight for weight in ARMOR}
    sheet.armor = "none" if entry.verb == "no" else pick(entry.value, weights, "armor")
    sheet.integrity = ARMOR[sheet.armor].integrity


def _integrity(sheet: Sheet, entry: Entry) -> None:
    sheet.integrity = entry.number(sheet.integrity)
    if sheet.integrity and sheet.armor == "none":
        raise Refusal("Integrity belongs to armor, so give `armor light`, `medium` or `heavy` too.")


def _tag(sheet: Sheet, entry: Entry) -> None:
    """Set how often a tag is held, so that writing the same line again changes nothing."""
    if entry.verb == "no":
        gone = [pick_name(entry.value, sheet.tags, "tag")] if entry.value else list(sheet.tags)
        sheet.tags = {name: count for name, count in sheet.tags.items() if name not in gone}
        return
    if entry.verb != "=":
        raise Refusal("Write `tag NAME x2` to hold it twice, or `no tag NAME` to remove it.")
    if adjusted := entry.adjustment():
        name = pick_name(adjusted.name, sheet.tags, "tag")
        sheet.tags[name] = adjusted.by.number(sheet.tags[name])
        sheet.tags = {held: count for held, count in sheet.tags.items() if count}
        return
    text, count = take_count(entry.value)
    name = next((held for held in sheet.tags if fold(held) == fold(text)), None) or tidy(text, "A tag")
    sheet.tags[name] = min(count + (sheet.tags.get(name, 0) if name in entry.named else 0), MOST)
    entry.named.add(name)
    if len(sheet.tags) > MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} tags at most.")


def _spot(sheet: Sheet, entry: Entry) -> None:
    sheet.spot = "open" if entry.verb == "no" else read_spot(entry.value)


def _condition(sheet: Sheet, entry: Entry) -> None:
    if entry.verb == "no":
        sheet.shed(pick_name(entry.value, [token.name for token in sheet.tokens], "condition"))
        return
    adjusted = entry.adjustment()
    if adjusted and (text := fold(adjusted.name)) in TOKENS and TOKENS[text].stacks:
        count = adjusted.by.number(len(sheet.held(text)))
        if not count:
            sheet.shed(text)
    else:
        text, count = take_count(entry.value)
    token = read_token(text)
    if token.name == "gear stressed":
        raise Refusal("Write `stressed` after the weapon instead.")
    sheet.tokens = [held for held in sheet.tokens if held.name != token.name]
    check_room(sheet, count)
    sheet.tokens += [token] * (count if token.name in TOKENS and TOKENS[token.name].stacks else 1)


KEYS: list[Key[Sheet]] = [
    *map(_rank_key, SKILLS.values()),
    Key("stamina|sta", "stamina 4/8", _stamina, pool=True),
    Key("max stamina", "max stamina 10", _max_stamina, late=True),
    Key("armor|armour", "armor medium", _armor),
    Key("integrity|armor integrity|armour integrity", "integrity 2", _integrity, late=True),
    list_key("weapon|weapons", "weapons", "weapon Maul two-handed crushing", read_weapon, continues=only_describes),
    ITEM_KEY,
    Key("tag|tags", "tag Veteran", _tag),
    number_key("advances", "advances"),
    number_key("footing", "footing", 0, MOST_FOOTING),
    *map(_part_key, PARTS),
    Key("spot", "spot high ground", _spot),
    number_key("objective|progress", "objective"),
    Key("condition|conditions", "condition prone", _condition),
    *TACTICS_KEYS,
    *COMMON_KEYS,
]


def _write(sheet: Sheet, line: str, writing: Writing, rules: HouseRules | None) -> None:
    used = write_stats(sheet, line, KEYS, writing)
    if writing.fresh and "max stamina" in used and "stamina" not in used:
        sheet.stamina = sheet.max_stamina


STATS = StatsLine[Sheet, HouseRules](KEYS, _write, detail_columns=(("properties", "weapon"),), stock=STOCK)
