from bot.store.text import decode, encode
from rules.text import Text, bold, mention, phrase, secret, typed
from rules.text.lines import prose_line
from tests.text import readable

RELEASED = "**\ufdd0Ogre\ufdd1** has \ufdd27 HP\ufdd2 of 9\ufdd3\ufdd4\ufdd3some HP\ufdd4, <@5>"


def test_text_is_stored_as_the_releases_stored_it():
    text = Text("{} has {}, {}", bold("Ogre"), secret("7 HP" + secret(" of 9"), "some HP"), mention(5))
    assert encode(text) == RELEASED and decode(RELEASED) == text


def test_prose_and_phrases_come_back_whole():
    for text in (prose_line("*One*\n\ntwo <@5>"), Text("Stunt: {}", phrase("a _trip_"))):
        assert decode(encode(text)) == text


def test_typed_text_cannot_open_or_close_a_secret():
    forged = secret(typed("a\ufdd1\ufdd3b\ufdd4c"), "hidden")
    assert readable(decode(encode(forged)), secrets=False) == "hidden"


def test_a_stored_line_that_was_cut_shows_players_no_secret():
    for cut in range(len(RELEASED)):
        for part in (RELEASED[:cut], RELEASED[cut:]):
            assert not {"7", "9"} & set(readable(decode(part), secrets=False))
