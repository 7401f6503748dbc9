import pytest


@pytest.mark.parametrize("target", [{}, {"target": "Brynn"}])
@pytest.mark.parametrize(
    ("severity", "row"), [("-7", "Cut Them Down"), ("−7", "Cut Them Down"), ("d4-8", "Cut Them Up")]
)
async def test_a_severity_means_the_same_looked_up_or_given(duel, target, severity, row):
    if "d4" in severity:
        duel.dice.load(d4=1, d20=[20] * len(target))
    reply = await duel.run(duel.gm, "wound", type="slashing", severity=severity, say="The trap springs", **target)
    assert row in reply.text and "> The trap springs" in reply.text
