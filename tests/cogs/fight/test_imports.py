import io
import json

import openpyxl
import pytest

from bot.files import sheet_export

COMMANDS = ["bestiary import", "character import"]


def upload(text):
    return "sheets.csv", text.encode()


@pytest.mark.parametrize("command", COMMANDS)
async def test_a_workbook_is_read_back_in_private_with_what_was_skipped(duel, command):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [["Monster", "HP", "Attack", "Courage"], ["UNDEAD"], ["Ghoul", 9, "Claw d4 slashing", 7], ["Rat", 2]]:
        book.active.append(row)
    book.save(data)
    reply = await duel.run(duel.gm, command, file=("Mine.xlsx", data.getvalue()))
    assert reply.private
    for words in ("**Courage**", "UNDEAD (row 2)", "9/9 HP", "**Claw** d4 slashing"):
        assert words in reply.text


@pytest.mark.parametrize("command", COMMANDS)
async def test_many_sheets_are_read_back_in_a_line_each(duel, command):
    rats = "name,level,hp\n" + "".join(f"Rat {number},2,7\n" for number in range(25))
    text = (await duel.run(duel.gm, command, file=upload(rats))).text
    assert "**Rat 19** · level 2, hp 7\n" in text and "And 5 more" in text


async def test_the_table_sees_a_single_character_join_and_nothing_of_the_file(duel):
    reply = await duel.run(duel.bo, "character import", file=upload("Character,HP,Motive\nVex,5,a spy\n"))
    public = "\n".join(message.content for message in duel.public())
    assert "**Motive**" in reply.text and "**Vex** joins" in public and "Motive" not in public


async def test_skipped_text_stays_text(duel):
    text = (await duel.run(duel.gm, "bestiary import", file=upload("name,hp,||a||\n||b||\nRat,2,3\n"))).text
    assert r"\|\|a\|\|" in text and r"\|\|b\|\|" in text


async def test_every_name_in_use_is_named_at_once(duel):
    await duel.run(duel.ana, "character create", name="Kit", stats="hp 3")
    text = await duel.refused(duel.ana, "character import", file=upload("name,hp\nBrynn,7\nVex,5\nKit,8\n"))
    assert "Row 2: you already have" in text and "Row 4: you already have" in text


async def test_ones_own_export_imports_again_and_brings_back_only_what_is_missing(duel):
    await duel.run(duel.ana, "character create", name="Kit", stats="hp 3")
    data = await (await duel.run(duel.ana, "character export", format="csv")).file()
    await duel.run(duel.ana, "character delete", who="Kit")
    text = (await duel.run(duel.ana, "character import", file=("characters.csv", data))).text
    assert "1 character imported" in text and "You already have **Brynn**" in text


async def test_copies_of_a_long_name_are_exported_under_names_that_import(duel):
    await duel.run(duel.ana, "character create", name="K" * 64, stats="hp 3")
    await duel.next_door().run(duel.gm, "gm import", file=("table.json", json.dumps(await duel.export()).encode()))
    data = await (await duel.run(duel.ana, "character export")).file()
    assert "4 characters imported" in (await duel.run(duel.bo, "character import", file=("mine", data))).text


async def test_an_export_in_parts_sends_each(duel, monkeypatch):
    monkeypatch.setattr(sheet_export, "MOST_ROWS", 1)
    await duel.run(duel.gm, "bestiary import", file=upload("name,hp\nRat,2\nBat,1\n"))
    reply = await duel.run(duel.gm, "bestiary export")
    sent = [each for each in (reply.result.response, *reply.result.followups) if each]
    assert {file.filename for each in sent for file in each.attachments} == {"bestiary-1.json", "bestiary-2.json"}
    assert reply.private and "file 2 of 2" in reply.text


async def test_one_attack_and_plain_notes_raise_no_doubt(duel):
    reply = await duel.run(duel.gm, "bestiary import", file=upload("Name,HP,Attacks,Notes\nRat,2,1,Bites hard"))
    assert "Bites hard" in reply.text and "Attacks" not in reply.text and "did you mean" not in reply.text
