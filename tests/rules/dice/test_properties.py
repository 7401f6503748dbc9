"""Seeded properties: of any text at all, and of generated notation."""

import re

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rules.chance import Cup, RandomDice
from rules.dice import describe, parse, parse_formula, roll, working
from rules.errors import Refusal
from tests.text import readable

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=250)
seeds = st.integers(0, 1000)

PIECES = """
    d d6 2d6 d20 4dF d% d66 0 1 2 7 1000 99999999999 + - * / × ( ) { } , ; # [ ] [[ ]] [a] ! !! x e
    k kh dl r rr ro min max cs t f < >= = vs dc adv dis str fire ie xo !p s df // ceil( (a) ² ٣ İ \ufdd0 _
"""
MODIFIERS = ["kh2", "kl1", "dl1", "dh1", "!", "!!", "!>=5", "!o", "!!o", "ro1", "rr<2", "min2", "max3"]


def joined(*parts):
    return st.tuples(*(st.just(part) if isinstance(part, str) else part for part in parts)).map("".join)


modifiers = st.lists(st.sampled_from([*MODIFIERS, "!p", "!!p", "sd"]), max_size=3).map("".join)
batches = joined(st.sampled_from(["d4", "2d6", "4d6", "3d20", "3dF", "2d66", "3d2"]), modifiers)
pools = batches | joined("{", batches, ",", batches, "}", modifiers)
expressions = st.recursive(
    pools | joined(pools, "cs>=3f1") | st.integers(1, 9).map(str),
    lambda inner: joined(inner, st.sampled_from("+-*/"), inner) | joined("(", inner, ")") | joined("-", inner),
    max_leaves=5,
)
formulas = (
    expressions
    | joined(st.sampled_from(["floor(", "ceil(", "round("]), expressions, ")")
    | joined("{", expressions, ",", expressions, st.sampled_from(["}", "}kh1", "}cs>=3sa"]))
)
noise = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=8).map("".join)


def rolled_or_rejected(text, dice):
    try:
        return parse_formula(text).roll(dice)
    except Refusal:
        reject()


@settings(seeded, max_examples=1000)
@given(st.text() | noise | joined(formulas, noise), seeds, st.sampled_from([100, 2000]))
def test_any_text_gives_a_result_or_names_the_cause(text, seed, limit):
    cup = Cup(RandomDice(seed))
    try:
        reply = readable(describe(roll(parse(text, {"str": 2}), cup.held_by(None)), limit))
        assert "**" in reply and len(reply) <= limit
    except Refusal as refusal:
        assert re.search("▶.*◀|The limit is|divides by zero|negative", str(refusal))
    assert len(cup.throws) <= 1000


def total_as_read(shown):
    """Add up the working as a player would, from the text alone."""

    def pool_total(pool):
        dice = [re.sub(r"~~.*?~~ ?", "", die) for die in pool[2].split(", ")]
        if "cs" in pool[1]:
            return f"({pool[2].count('✓') - pool[2].count('✗')})"
        values = (re.sub(r".*→", "", die).replace("!", "") for die in dice if die)
        return f"({'+'.join(values) or 0})"

    arithmetic = re.sub(r"((?:\{[^}]*\}|\d*d)\S*) \(([^()]*)\)", pool_total, shown)
    return eval(arithmetic.replace("×", "*").replace("/", "//"))


@seeded
@given(expressions, seeds)
def test_the_total_matches_the_dice_shown(text, seed):
    rolled = rolled_or_rejected(text, RandomDice(seed))
    assert total_as_read(readable(working(rolled))) == rolled.total


@seeded
@given(st.lists(st.sampled_from(MODIFIERS[:-2]), max_size=3), seeds)
def test_every_die_thrown_is_shown(modifiers, seed):
    cup = Cup(RandomDice(seed))
    shown = readable(working(rolled_or_rejected("4d6" + "".join(modifiers), cup.held_by(None))))
    assert sorted(re.findall(r"\d", shown.partition(" ")[2])) == sorted(str(each.face) for each in cup.throws)


@seeded
@given(formulas, st.integers(-3, 3))
def test_a_formula_and_its_rewrites_parse_back(text, bonus):
    before = rolled_or_rejected(text, RandomDice(1)).total
    formula = parse_formula(text)
    rewrites = [formula.plus(bonus), formula.doubled()]
    if "/" not in text:  # a smaller die may leave a divisor of zero
        rewrites.append(formula.resized(lambda sides: sides // 2))
    for each in (formula, *rewrites):
        assert parse_formula(str(each)) == each
    assert formula.plus(bonus).roll(RandomDice(1)).total == before + bonus
