"""Reversi on a plain grid: slow and obvious, and sharing no code with the package."""

from dataclasses import dataclass

DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
OTHER = {"X": "O", "O": "X"}


def name(row, column):
    return f"{'abcdefgh'[column]}{row + 1}"


@dataclass(frozen=True)
class Grid:
    rows: tuple
    turn: str

    @classmethod
    def of(cls, position):
        cells, turn = position.to_text().split()
        size = position.size
        return cls(tuple(cells[row * size : (row + 1) * size] for row in range(size)), turn)

    def text(self):
        return f"{''.join(self.rows)} {self.turn}"

    def squares(self, holding="XO-"):
        return [(r, c) for r, row in enumerate(self.rows) for c, cell in enumerate(row) if cell in holding]

    def at(self, row, column):
        return self.rows[row][column] if min(row, column) >= 0 and max(row, column) < len(self.rows) else None

    def neighbours(self, row, column):
        return [(row + r, column + c) for r, c in DIRECTIONS if self.at(row + r, column + c)]

    def flips(self, row, column, side):
        flipped = []
        for down, right in DIRECTIONS if self.at(row, column) == "-" else []:
            run, r, c = [], row + down, column + right
            while self.at(r, c) == OTHER[side]:
                run.append((r, c))
                r, c = r + down, c + right
            if self.at(r, c) == side:
                flipped += run
        return sorted(flipped)

    def placements(self, side):
        return [square for square in self.squares("-") if self.flips(*square, side)]

    def legal_moves(self):
        if moves := self.placements(self.turn):
            return tuple(name(*square) for square in moves)
        return ("pass",) if self.placements(OTHER[self.turn]) else ()

    def play(self, move):
        rows = [list(row) for row in self.rows]
        if move != "pass":
            square = int(move[1]) - 1, "abcdefgh".index(move[0])
            for row, column in [square, *self.flips(*square, self.turn)]:
                rows[row][column] = self.turn
        return Grid(tuple(map("".join, rows)), OTHER[self.turn])

    def margin(self, side):
        """The tournament margin of a finished game."""
        mine, theirs, empty = (len(self.squares(holding)) for holding in (side, OTHER[side], "-"))
        return 0 if mine == theirs else mine + empty - theirs if mine > theirs else mine - theirs - empty
