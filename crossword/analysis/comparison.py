"""A move beside its strongest rival, on the same deals, and the reasons that the figures show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from crossword import engine
from crossword.analysis.race import Holdings, rollouts_of
from crossword.core.layout import Square
from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.engine import CERTAIN, POINT, Numbers
from crossword.errors import plural
from crossword.game.bag import deal_seed

PLIES = 2
CLEAR = 2  # standard errors, deal for deal
HEADINGS = ("Move", "Wins", "Gain", "Reply", "Bingos")

# Smaller differences than these are not worth a word, however sure they are.
_LEAST_CHANCE, _LEAST_POINTS, _LEAST_BINGOS, _LEAST_SWING = 0.002, 1, 0.02, 1.05
_LEAST_LATER = 3  # points beyond those that the leave accounts for


class Outlook(NamedTuple):
    """What follows one move, over all the deals. The move knows its equity."""

    move: Move
    win_chance: float
    gain: float  # the mean change in spread, with the leaves kept at the end
    swing: float  # its standard deviation
    reply: float  # the mean score of the opponent's reply
    bingos: float  # the share of those replies that are bingos
    covered: Mapping[Square, float]  # the share that put a tile on each square

    @property
    def leave_worth(self) -> float:
        """What the tiles kept are worth, in points."""
        return (self.move.equity or 0) - self.move.score

    def row(self) -> tuple[object, ...]:
        """Its figures, under HEADINGS."""
        chance, gain = f"{self.win_chance:.1%}", f"{self.gain:+.1f}"
        return str(self.move), chance, gain, f"{self.reply:.1f}", f"{self.bingos:.0%}"


class Comparison(NamedTuple):
    """The move made and another. Each sign is 1 if the other is clearly better, and -1 if worse."""

    made: Outlook
    other: Outlook
    deals: int
    lead: int  # the mover's, before the move
    sign: int
    reply_sign: int
    bingo_sign: int
    later_sign: int  # for the points after the reply

    def reason(self) -> str:
        """Why the better move is better, in a sentence. It is empty if no figure shows why."""
        better, worse = (self.other, self.made) if self.sign > 0 else (self.made, self.other)
        more, kept = better.move.score - worse.move.score, better.leave_worth - worse.leave_worth
        later = better.gain - worse.gain - more + better.reply - worse.reply
        kept *= kept * later > 0  # a leave's worth counts only if the later turns bear it out
        merits = [f"scores {more} more"] if more > 0 else []
        if kept >= _LEAST_POINTS:
            leaves = better.move.leave or "nothing", worse.move.leave or "nothing"
            merits.append(f"keeps {leaves[0]} (worth {kept:.0f} more than keeping {leaves[1]})")
        merits += self._of_replies(better, worse, self.sign, "weaker", "fewer")
        is_unexplained = later - max(0, kept) >= (_LEAST_LATER if merits else _LEAST_POINTS)
        if self.later_sign == self.sign and is_unexplained:
            merits.append(f"gains {later:.0f} more in the turns after the reply")
        if swing := self._of_swing(better, worse):
            merits.append(swing)
        if not (self.sign and merits):
            return ""
        costs = [f"scores {-more} less"] if more < 0 else []
        costs += [f"keeps a leave worth {-kept:.0f} less"] if -kept >= _LEAST_POINTS else []
        costs += self._of_replies(better, worse, -self.sign, "stronger", "more")
        though = f", though it {_listed(costs)}" if costs else ""
        return f"{subject(better.move) if self.sign > 0 else 'This'} {_listed(merits)}{though}."

    def _of_replies(
        self, better: Outlook, worse: Outlook, sign: int, strength: str, amount: str
    ) -> list[str]:
        """A phrase for the replies, if they clearly differ in the way that `sign` says."""
        means = f"{better.reply:.0f} on average against {worse.reply:.0f}"
        bingos = f"{better.bingos:.0%} against {worse.bingos:.0%}"
        if self.reply_sign == sign:
            also = f", and bingos in {bingos}" if self.bingo_sign == sign else ""
            return [f"allows {strength} replies ({means}{also})"]
        return [f"allows {amount} bingos ({bingos})"] if self.bingo_sign == sign else []

    def _of_swing(self, better: Outlook, worse: Outlook) -> str:
        """Where points don't explain it: who trails needs luck, and who leads needs none."""
        if better.gain - worse.gain >= _LEAST_POINTS or better.win_chance <= worse.win_chance:
            return ""
        figures = f"(±{better.swing:.0f} points against ±{worse.swing:.0f})"
        if self.lead + worse.gain < 0 > self.lead and better.swing > _LEAST_SWING * worse.swing:
            return f"makes the game wilder {figures} while {plural(-self.lead, 'point')} behind"
        if self.lead + worse.gain > 0 < self.lead and worse.swing > _LEAST_SWING * better.swing:
            return f"makes the game calmer {figures} while {plural(self.lead, 'point')} ahead"
        return ""


def subject(move: Move) -> str:
    """A move as it starts a sentence."""
    return str(move)[0].upper() + str(move)[1:]


def _listed(phrases: Sequence[str]) -> str:
    return f"{', '.join(phrases[:-1])} and {phrases[-1]}" if phrases[1:] else phrases[0]


def compare(
    position: Position, moves: Sequence[Move], deals: int, seed: int, holdings: Holdings
) -> list[Comparison]:
    """The first move beside each of the others. All must know their equity."""
    seeds = (deal_seed(seed, deal) for deal in range(deals))
    dealt = [engine.Deal(each, holdings(each)) for each in seeds]
    results = rollouts_of(position, moves, PLIES)(range(len(moves)), dealt)
    lead, outlooks, samples = position.scores[0] - position.scores[1], [], []
    for move, result in zip(moves, results, strict=True):
        replies = engine.replies_in(position.board.place(move), result)
        chances, leads = result[:, 0], result[:, 1]
        bingos = (replies.placed == position.rules.rack_size) * 1
        means = chances.mean() / CERTAIN, leads.mean() / POINT - lead, leads.std() / POINT
        figures = (round(float(x), 6) for x in (*means, replies.scores.mean(), bingos.mean()))
        covered = {square: count / deals for square, count in replies.covered.items()}
        outlooks.append(Outlook._make([move, *figures, covered]))
        later = leads + POINT * (replies.scores - move.score)
        # As in a race, a point counts as a ten-thousandth of a win.
        samples.append((POINT * chances + leads, -replies.scores, -bingos, later))
    made, found = outlooks[0], []
    for other, theirs in zip(outlooks[1:], samples[1:], strict=True):
        sign, reply, bingo, after = (_sign(a - b) for a, b in zip(theirs, samples[0], strict=True))
        gaps = (other.win_chance - made.win_chance) * sign, (other.gain - made.gain) * sign
        sign *= gaps[0] >= _LEAST_CHANCE or gaps[1] >= _LEAST_POINTS
        reply *= abs(other.reply - made.reply) >= _LEAST_POINTS
        bingo *= abs(other.bingos - made.bingos) >= _LEAST_BINGOS
        found.append(Comparison(made, other, deals, lead, sign, reply, bingo, after))
    return found


def _sign(differences: Numbers) -> int:
    """The sign of their mean, or 0 within the noise. Whole numbers keep it repeatable."""
    count, total = len(differences), int(differences.sum())
    squares = sum(x * x for x in differences.tolist())
    is_clear = total**2 * (count - 1) > CLEAR**2 * (count * squares - total**2)
    return is_clear * (1 if total > 0 else -1)
