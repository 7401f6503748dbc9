"""Setting the number of foes, from the button under `/simulate aim:`."""

from bot.features.fight import npcs, turns
from bot.session.referee import Referee
from rules.auto import headcount
from rules.engine.commands import Arrive
from rules.errors import AlreadySo, Refusal
from rules.text import Text, counted, some


def set_to(referee: Referee, prompt: str, total: int) -> None:
    referee.require_gm()
    turns.require_fresh(referee, prompt)
    if not headcount.foes_of(referee.state):
        raise Refusal("No foe is standing to make more of. `/npc add` brings some.")
    change = headcount.change_to(referee.state, total)
    if not (change.spare or change.more):
        raise AlreadySo(f"The fight already has {counted(total, 'foe')}.")
    if change.spare:
        npcs.remove_npcs(referee, change.spare, None)
    if change.more:
        referee.tell(Text("👹 {} {} the fight.", some(change.more), "joins" if len(change.more) == 1 else "join"))
    for foe in change.more:
        foe.id = referee.table.new_id()
        referee.apply(Arrive(combatant=foe))
