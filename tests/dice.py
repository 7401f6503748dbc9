from collections import defaultdict, deque


class ScriptedDice:
    """Dice that give the faces and draws that a test listed, and fail on any other request."""

    def __init__(self, **faces):
        self.faces = defaultdict(deque)
        self.draws = deque()
        self.load(**faces)

    def load(self, draws=(), **faces):
        """Queue faces by die, and chits by name: load(d20=[15, 3], d8=4, draws=["Brynn"])."""
        self.draws.extend(draws)
        for die, listed in faces.items():
            self.faces[int(die[1:])].extend([listed] if isinstance(listed, int) else listed)

    def roll(self, sides):
        assert self.faces[sides], f"rolled a d{sides} that the test does not list"
        return self.faces[sides].popleft()

    def draw(self, labels):
        assert self.draws, f"drew from {labels}, and the test lists no draw"
        return list(labels).index(self.draws.popleft())

    def assert_spent(self):
        left = {f"d{sides}": list(faces) for sides, faces in self.faces.items() if faces}
        assert not left and not self.draws, f"never used: {left} {list(self.draws)}"
