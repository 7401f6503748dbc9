"""Each form in the manual, with scripted dice and a total worked out by hand."""

import pytest

from rules.chance import RandomDice
from rules.dice import check, describe, parse, roll
from rules.errors import Refusal
from tests.dice import ScriptedDice
from tests.text import readable

SHEET = {"str": 3, "dex": -1}


def outcome_of(text, **faces):
    dice = ScriptedDice(**faces)
    outcome = roll(parse(text, SHEET), dice)
    dice.assert_spent()
    return outcome


def reply(text, **faces):
    return readable(describe(outcome_of(text, **faces), 2000))


def cases(table):
    return [tuple(cell.strip() for cell in row.split("|")) for row in table.strip().splitlines()]


def script(text):
    """`d6 1 2, d8 3` as keywords for ScriptedDice."""
    listed = (part.split() for part in text.split(",") if part)
    return {die: [int(face) for face in faces] for die, *faces in listed}


@pytest.mark.parametrize(
    ("text", "faces", "totals"),
    cases("""
    D20 + 5 + D6          | d20 17, d6 5         | 27
    1d20−2                | d20 17               | 15
    \uff12\uff24\uff16÷2  | d6 3 4               | 3
    d6×3                  | d6 4                 | 12
    2*d6+3*(1+1)          | d6 4                 | 14
    (d4-8)/2              | d4 1                 | -4
    10-d4-1               | d4 3                 | 6
    d6+-1                 | d6 3                 | 2
    (1d4)d6               | d4 2, d6 5 6         | 11
    (d4-1)d6              | d4 1                 | 0
    +5                    | d20 11               | 16
    -1                    | d20 11               | 10
    +2[bless]             | d20 11               | 13
    +str                  | d20 11               | 14
    -1+d6                 | d6 4                 | 3
    d%                    | d100 73              | 73
    4dF                   | d3 1 2 3 3           | 1
    3dFkh2                | d3 1 2 3             | 1
    2d66                  | d6 5 2 1 3           | 65
    4d6k3                 | d6 6 5 4 1           | 15
    4 d 6 k h 3           | d6 6 5 4 1           | 15
    4d6kl                 | d6 6 5 4 1           | 1
    4d6d1                 | d6 6 5 4 1           | 15
    4d6pl1                | d6 6 5 4 1           | 15
    4d6ph1                | d6 6 5 4 1           | 10
    4d6dl1dh1             | d6 6 5 4 1           | 9
    2d6kh5                | d6 6 5               | 11
    d20+3 dis             | d20 4 16             | 7
    d20+3 with disadv     | d20 4 16             | 7
    d20 adv + 3           | d20 4 16             | 19
    +2 with Advantage     | d20 4 16             | 18
    d4+d20+d20 adv        | d4 1, d20 4 16 2     | 19
    d20! adv              | d20 20 7 3           | 23
    {d8,d10,2d6}kh2       | d6 5 6, d8 7, d10 2  | 13
    (2d6, d8[x], d10)k2   | d6 5 6, d8 7, d10 2  | 13
    {d4,d6}!              | d4 4 1, d6 4         | 9
    2d6!k1                | d6 6 3 4             | 6
    2d6!!k1               | d6 6 3 4             | 10
    2d6!!k1               | d6 6 6 6 1 2         | 13
    2d6kl1!               | d6 6 3               | 3
    d6!5                  | d6 5 5 6             | 16
    d6!>=5                | d6 5 6 1             | 12
    2d6x                  | d6 6 1 2             | 9
    2d6e6 + 1d4e4         | d6 6 3 4, d4 2       | 15
    d6r1                  | d6 1 1               | 1
    d6rr1                 | d6 1 1 4             | 4
    2d6ro<3               | d6 2 3 1             | 4
    d6ro<7                | d6 2 3               | 3
    2d6mi2ma5             | d6 1 6               | 7
    d6min2ro1             | d6 1                 | 2
    d6ro1min2             | d6 1 1               | 2
    3d10>=8               | d10 8 7 10           | 2
    3d10>8                | d10 8 7 10           | 1
    3d10t8f1              | d10 8 1 1            | -1
    3d10cs>=8+2           | d10 8 7 10           | 4
    1d10>=8f1             | d10 1                | -1
    2d10t8e10             | d10 10 3 9           | 2
    6d10!>=9>=8           | d10 8 9 1 2 3 4 8    | 3
    2d6[fire]+1d4[cold]   | d6 1 2, d4 3         | 6
    3x d20+1              | d20 3 9 14           | 4 10 15
    2×d20                 | d20 3 9              | 3 9
    2#d20                 | d20 3 9              | 3 9
    2 2d6kh1              | d6 1 2 4 3           | 2 4
    2 d6                  | d6 1 2               | 3
    d20 to hit; d8+3;     | d20 2, d8 1          | 2 4
    d20 # run; hide       | d20 2                | 2
    a [[d20]] b [[d8[x]]] | d20 12, d8 6         | 12 6
    d20+STR+dex           | d20 10               | 12
    +d20+1                | d20 4                | 5
    2 -d20                | d20 4                | -2
    2d6++1                | d6 1 2               | 4
    2d6--1                | d6 1 2               | 4
    d6+d8+d10 k2          | d6 1, d8 2, d10 3    | 6
    2d6 ie                | d6 6 1 6 2           | 15
    2d8ie7                | d8 8 1 7 2           | 18
    3d8 ie t7             | d8 8 1 7 7           | 3
    3d8 f1 t7             | d8 8 1 7             | 1
    d8f1>=7               | d8 1                 | -1
    3d8cs>=7df<3          | d8 8 1 2             | -1
    1d8>=7df1             | d8 1                 | -1
    2d6xo                 | d6 6 1 6             | 13
    2d6xo5kh2             | d6 5 1 5             | 10
    2d6xokh1              | d6 6 1 2             | 6
    d1xo                  |                      | 2
    d20xo adv             | d20 20 7 20          | 40
    2d6!p                 | d6 6 2 6 1           | 13
    d6!p>=5               | d6 5 5 4             | 12
    2d6!pkh1              | d6 6 2 4             | 6
    2d6!!pkh1             | d6 6 2 6 4           | 14
    2d6!pl1               | d6 6 2 4             | 10
    3dFskh2               | d3 3 1 2             | 1
    adv+5                 | d20 4 16             | 21
    Disadvantage -1+d4    | d20 4 16, d4 2       | 5
    adv                   | d20 4 16             | 16
    dis 1d20+2            | d20 4 16             | 6
    2 adv+str             | d20 4 16 3 2         | 19 6
    d4 hit; adv+1         | d4 1, d20 4 16       | 1 17
    d4 hit; ceil(d6/2)    | d4 1, d6 3           | 1 2
    d6//2                 | d6 5                 | 2
    floor(d6/2+d6/2)      | d6 5 3               | 4
    floor(-d6/2)          | d6 5                 | -3
    ceil(d6/2)            | d6 5                 | 3
    ceil(d6//2)           | d6 5                 | 2
    ceil(d6/2)/2          | d6 5                 | 1
    ceil((d6/4)[x]*2)     | d6 5                 | 3
    ceil(d6/(1/2))        | d6 5                 | 10
    ceil(floor(d6/2)/4)   | d6 5                 | 1
    round(d6/2)           | d6 5                 | 3
    round(-d6/2)          | d6 5                 | -2
    round(d6/4)           | d6 5                 | 1
    ceil(str/2)d4         | d4 1 2               | 3
    {d20,8}kh+1           | d20 4                | 9
    (d20,8)kl             | d20 4                | 4
    {2d6,7}kh             | d6 4 5               | 9
    {d20+3,d20+str}kl     | d20 9 4              | 7
    {(2d6),(d8)}kh        | d6 4 5, d8 8         | 9
    {d4,2,3}              | d4 4                 | 9
    {d4+1,2,7}>=5f2       | d4 4                 | 1
    {{d20,8}kh,15}kl      | d20 19               | 15
    (2d6+d8)k2            | d6 1 5, d8 3         | 8
    {d6+1}*2              | d6 3                 | 8
    (str) d4              | d4 1 2 3             | 6
    (str-1) +5            |                      | 7
    2 (Stats) 2d6         | d6 1 2 3 4           | 3 7
    d20; 7 damage         | d20 3                | 3 7
    7[damage]             |                      | 7
    """),
)
def test_totals(text, faces, totals):
    assert outcome_of(text, **script(faces)).totals == [int(total) for total in totals.split()]


@pytest.mark.parametrize(
    "comment",
    ["damage", "dex save", "fire", "for the door", "disarm", "kill it", "exert", "red", "SA", "round 2", "🔥", "урон"],
)
def test_words_that_start_with_a_modifiers_letters_are_a_comment(comment):
    assert reply(f"2d6 {comment}", d6=[6, 1]) == f"{comment}: 2d6 (6, 1) = **7**"


@pytest.mark.parametrize(
    ("text", "success"),
    [
        ("d20>=15", True),
        ("d20>15", False),
        ("d20+5 vs 21", False),
        ("d20+5 dc 20", True),
        ("d20 vs AC 9", True),
        ("{d20,10}kh>=16", False),
    ],
)
def test_targets(text, success):
    assert outcome_of(text, d20=15).results[0][0].success is success


@pytest.mark.parametrize(
    ("text", "faces", "total", "success"),
    cases("""
    2d6>=7           | d6 4 5       | 9  | True
    2d6>6            | d6 1 5       | 6  | False
    2d6<=6           | d6 4 5       | 9  | False
    2d6=7            | d6 2 5       | 7  | True
    2d6>=7 ! to hit  | d6 6 5       | 11 | True
    4dF>=2           | d3 3 3 3 2   | 3  | True
    4d6kh3>=15       | d6 1 5 5 5   | 15 | True
    d20+2d4>=15      | d20 9, d4 3 3 | 15 | True
    {d8,d6}>=9       | d8 5, d6 4   | 9  | True
    2d6max4>=5       | d6 6 6       | 8  | True
    2d6!!o>=13       | d6 6 5 2     | 13 | True
    d6!>=8           | d6 6 3       | 9  | True
    2d6!!>=8         | d6 6 5 2     | 1  | None
    2d6>=6           | d6 4 5       | 0  | None
    2d6=3            | d6 3 5       | 1  | None
    {d8,d6}>=7       | d8 7, d6 4   | 1  | None
    2d6cs>=7         | d6 4 5       | 0  | None
    2d6t7            | d6 4 5       | 0  | None
    2d6>=7f1         | d6 1 5       | -1 | None
    2d6>=7!!         | d6 6 5 2     | 1  | None
    """),
)
def test_a_comparison_that_no_single_die_can_meet_or_fail_is_for_the_total(text, faces, total, success):
    outcome = outcome_of(text, **script(faces))
    assert (list(outcome.totals), str(outcome.results[0][0].success)) == ([int(total)], success)
    assert any("successes" in readable(note) for note in outcome.request.notes) == (success == "None")


@pytest.mark.parametrize(
    "text", ["d20+3 stealth adv", "d20 stealth adv vs 15", "d20 stealth with disadvantage", "4d6 for strength kh3"]
)
def test_a_modifier_after_the_comment_is_refused_and_not_dropped(text):
    with pytest.raises(Refusal, match="before the words"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    cases("""
    4d6kh3       | d6 6 5 4 1    | 4d6kh3 (6, 5, 4, ~~1~~) = **15**
    d20+str      | d20 20        | d20 (20) + str (3) = **23** · natural 20
    d20 dis      | d20 20 1      | 2d20kl1 (~~20~~, 1) = **1** · natural 1
    d20min10     | d20 1         | d20min10 (1→10) = **10** · natural 1
    2d6ro1!!     | d6 1 2 6 3    | 2d6ro1!! (~~1~~ 6!+3, 2) = **11**
    (d4)d6[fire] | d4 2, d6 1 2  | (d4 (2))d6 (1, 2) [fire] = **3**
    d20 vs d6+1  | d20 3, d6 3   | d20 (3) = **3**, needing d6 (3) + 1 = 4 or more: failure
    3d6s         | d6 5 1 3      | 3d6sa (1, 3, 5) = **9**
    3d6kh2sd     | d6 3 1 5      | 3d6kh2sd (5, 3, ~~1~~) = **8**
    d6!p         | d6 6 6 2      | d6!p (6!, 6!-1, 2-1) = **12**
    d6!!p        | d6 6 2        | d6!!p (6!+2-1) = **7**
    ceil(d6/2)   | d6 3          | ceil(d6 (3) / 2) = **2**
    {d20,8}kh    | d20 1         | {d20 (~~1~~), 8}kh1 (~~1~~, 8) = **8**
    {d20+1,8}kh  | d20 20        | {d20 (20) + 1, 8}kh1 (21, ~~8~~) = **21** · natural 20
    d6+1 ! Stab  | d6 3          | Stab: d6 (3) + 1 = **4**
    d6+1 !Stab   | d6 3          | Stab: d6 (3) + 1 = **4**
    d6!p ! 2nd   | d6 3          | 2nd: d6!p (3) = **3**
    (Stab) 1d6   | d6 3          | Stab: d6 (3) = **3**
    (str) 1d6    | d6 3          | str: d6 (3) = **3**
    (Go on) d6 # x | d6 3        | Go on, x: d6 (3) = **3**
    (+1 axe) 1d6 | d6 3          | +1 axe: d6 (3) = **3**
    """),
)
def test_wording(text, faces, expected):
    assert reply(text, **script(faces)) == expected


@pytest.mark.parametrize(
    ("text", "reading"),
    cases("""
    4d6d1           | drop the lowest 1
    2d6>=5          | count the dice that show 5 or more
    2d6>=7          | a target for the total
    d20>=15         | a target for the total
    d6r1            | reroll once
    d6ro<3          | 3 itself does not match
    d10e8           | explode on exactly 8
    3×d6            | as a repeat
    d66             | tens first
    2d6 ! fire      | explode on the maximum. For a comment alone, write #
    d20 no adv here | adv as words only
    d20+1 ! adv     | adv as words only
    4d6 fire k3     | k3 as words only
    4d6 q           | q as words only
    2d6 !           | explode on the maximum
    d20 ! 🔥        | explode on the maximum
    +d20            | only a sign. To roll twice and keep one, write d20 adv
    -1d20+2         | only a sign
    9 - -d%         | only a sign
    3 +d20          | write 3x d20 adv
    2d6++1          | not to each die
    2d6--1          | not to each die
    5d8t7f2         | a failure on exactly 2. For 2 or less, write f<=2
    5d8ie7          | explode on 7 or more, again and again
    5d8xo           | explode on the maximum, once
    d6+2d8+d10 k2   | write {d6,2d8,d10}kh2
    d6+d8+d10 k2    | keep all of d10
    d6+d8 dl1 + 2   | write {d6,d8}dl1
    d6+3d8 k2       | keep the highest 2 of 3d8
    5d6kh3kl1       | what the one before it left
    3d6<=4          | write (3d6)<=4
    3d6kh2=4        | write (3d6kh2)=4
    3d6>=4          | write vs 4
    {2d6,7}kh       | each entry's total
    {d6/2,2}kh      | rounds down
    (Stab) d6       | as a title
    (str) d6        | as the number of dice
    d20; 7 damage   | 7 as a plain number
    """),
)
def test_says_how_it_read_a_conflict(text, reading):
    assert reading in readable(parse(text, SHEET).notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *cases("""
        9999999d999999999 | 1,000 dice
        30x 34d6          | 1,000 dice
        501d66            | 1,000 dice
        (999+2)d6         | 1,000 dice
        d1000001          | 1,000,000 sides
        31x d6            | 30 repeats
        20x d6; 20x d6    | 30 repeats
        d1!               | never stop
        d6rr<7            | never stop
        {d6,d2}!<3        | never stop
        2d6x2             | *2 for times 2, or !2
        4d6kz3            | 4d6▶kz◀3
        4d6 kz3           | 4d6 ▶kz3◀
        4d6 keep 3        | ▶keep
        2d6+              | 2d6+▶◀
        d0                | at least 1 side
        d20 5             | Two numbers
        2d6xd4            | drop every die
        d20 d4            | drop every die
        2d6 x marks it    | Is x a modifier?
        2d6 fire + d4     | ▶+ d4◀
        d20 stealth +5    | ▶+5◀
        2d6*1.5           | whole
        d6/(1-1)          | divides by zero
        (0-2)d6           | negative
        d6+²              | ▶²◀
        d6 ٣              | ▶٣◀
        d6 adv            | single d20
        d20 adv dis       | one adv or dis
        {2d6+1}kh1        | nothing to choose among
        {d20,10}!         | only be kept, dropped or counted
        {d20,10}d6        | drop every die
        (1,000)           | Write + to add
        3d10f1            | Failures need a count
        3d10t8f           | one face
        3 axe             | throws no dice
        d6+2!             | straight after the dice
        d6+2 ! 5          | straight after the dice
        d20+5 != 3        | ▶!◀
        (2d6 fire) + 3    | ▶fire◀
        (luck+1) d6       | Your sheet has
        (luck)d6          | Your sheet has
        (str)2d6          | Two numbers
        (2) 2d6           | Two numbers
        2 (d6+1)          | To multiply
        adv 2d6           | single d20
        adv+1 dis         | one adv or dis
        d6ie1             | never stop
        d6!p<7            | never stop
        d6//0             | divides by zero
        ceil(d6/0)        | divides by zero
        ceil(d6*1.5)      | whole
        ceil(d6,2)        | one amount
        ceil({d6/2,1}kh)  | its own division
        ceil(2001/2)d6    | 1,000 dice
        {600d6,600d6+1}   | 1,000 dice
        max(d20,10)       | {d20,10}kh
        4d6km2            | ▶km◀
        d20+luck          | Your sheet has str or dex
        I hit [[d20       | still open
        (d6               | still open
        """),
        ("", "Dice or a number"),
        ("(" * 21 + "d6" + ")" * 21, "20 levels of brackets"),
        ("ceil(" * 21 + "d6" + ")" * 21, "20 levels of brackets"),
        ("d6 " + "a" * 998, "1,000 characters"),
        ("9" * 900, "for a number"),
    ],
)
def test_refused_before_any_die_is_thrown(text, cause):
    with pytest.raises(Refusal) as refusal:
        parse(text, SHEET)
    assert cause in readable(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("999d2!", "1,000 dice"),
        ("d6/(d1-1)", "zero"),
        ("(d4-9)d6", "negative"),
        ("d6" + "*99999" * 4, "product"),
        ("ceil(d6" + "/99999" * 4 + ")", "product"),
        ("ceil(d6/(1/2-1/2))", "zero"),
        ("999d1xo", "1,000 dice"),
    ],
)
def test_refused_once_the_dice_show_it(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll(parse(text), RandomDice(1))


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1000d1", 1000),
        ("+".join("1" * 500), 500),
        ("(" * 20 + "7" + ")" * 20, 7),
        ("1" + "-" * 998 + "1", 2),
    ],
)
def test_the_limits_themselves_are_allowed(text, total):
    assert f"**{total}**" in readable(describe(roll(parse(text), ScriptedDice()), 2000)[0])


@pytest.mark.parametrize("text", ["1000d1000000", "30x 33d100 # " + "_*" * 490, "*" * 900 + "[[30x d20]]"])
def test_a_long_reply_keeps_its_totals(text):
    outcome = roll(parse(text), RandomDice(1))
    dice = [line for line in describe(outcome, 2000) if not line.prose]
    sent = readable(dice, escape=lambda t: t.replace("*", r"\*").replace("_", r"\_"))
    assert len(sent) <= 2000
    assert all(f"**{total}**" in sent for total in outcome.totals)


def test_repeats_give_their_sum():
    assert reply("2x d6+1; d4", d6=[2, 5], d4=1).splitlines()[2:] == ["Sum: **9**", "d4 (1) = **1**"]


def test_the_sum_outlasts_the_dice_in_a_long_reply():
    assert readable(describe(outcome_of("3x 20d1"), 50)) == "**20**, **20**, **20** (sum **60**)"


def test_everything_typed_can_be_escaped():
    lines = describe(outcome_of("(@d) 1d6[@a]+d1k2 # @b", d6=1), 2000) + describe(outcome_of("@c [[d6]]", d6=1), 2000)
    assert "@" not in readable(lines, escape=lambda text: "")


def test_a_macro_is_checked_without_a_sheet():
    check("d20+anything")
    for text in ("d20+", "axe"):
        with pytest.raises(Refusal):
            check(text)


@pytest.mark.parametrize(
    "text", ["2d6! fire damage", "2d6 !! fire", "d20+d4", "d20 -d4", "d6+-1", "-2d6", "d20+2d6kh1", "{d20,10}kh"]
)
def test_what_has_one_reading_needs_no_note(text):
    assert parse(text).notes == ()


@pytest.mark.parametrize(
    ("text", "noted"), [("[[2d6]]d8", True), ("2d[[d4]]", True), ("and[[d4]]damage", False), ("a d20 [[d4]]", False)]
)
def test_a_roll_in_prose_that_touches_a_die_gets_a_note(text, noted):
    assert any("Only what is inside" in note for note in parse(text).notes) == noted
