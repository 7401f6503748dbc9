import io
import pickle

import pytest
from PIL import Image

from bot.analysis.odds import answer_odds
from rules.errors import Refusal
from tests.text import readable


@pytest.mark.parametrize(
    ("dice", "against", "expected"),
    [
        ("4d6kh3", None, "4d6kh3: mean **12.24**, range 3 to 18"),
        ("d20+str", "15", "Chance of 15 or more: **45%**"),
        ("d20+5 vs 15", None, "Chance of 15 or more: **55%**"),
        ("dF", "-1", "Chance of -1 or more: **100%**"),
        ("d20", "d20", "Chance that d20 beats d20: **47.5%** (a tie: 5%)"),
        ("adv+5", "25", "Chance of 25 or more: **9.75%**"),
        ("2x d6-1", "10", "Chance of 10 or more: **2.78%**"),
        ("2x d6", None, "the sum of the 2 repeats"),
        ("d20", "{11,5}kh", "Chance of 11 or more: **50%**"),
        ("10d6", "60", "**under 0.01%**"),
        ("d6!", "500", "**under 0.01%**"),
        ("d6!", None, "cut off at depth 8"),
        ("1000d6", "3500", "an estimate from"),
    ],
)
def test_answers(dice, against, expected):
    reply = answer_odds(dice, against, {"str": 3}, chart=False)
    assert expected in readable(reply.lines)
    assert reply.png is None


@pytest.mark.parametrize(("dice", "against"), [("3x d6 vs 4", None), ("d6; d8", None), ("d20 vs 3", "4"), ("d6", "2d")])
def test_a_refusal_survives_the_trip_from_a_worker(dice, against):
    with pytest.raises(Refusal) as refusal:
        answer_odds(dice, against)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


@pytest.mark.parametrize(
    ("dice", "against"), [("4d6kh3", "15"), ("d20", "3d6"), ("5", None), ("d1000", None), ("d6[$^$🔥]", None)]
)
@pytest.mark.filterwarnings("error")
def test_the_chart_is_an_opaque_png(dice, against):
    reply = pickle.loads(pickle.dumps(answer_odds(dice, against)))
    image = Image.open(io.BytesIO(reply.png))
    assert (image.format, image.size, image.getextrema()[3]) == ("PNG", (960, 640), (255, 255))
