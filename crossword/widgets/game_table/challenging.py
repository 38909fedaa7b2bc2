"""When the computer challenges a play, and what the table says of a challenge."""

from typing import cast

from crossword.analysis.draws import seed_of
from crossword.core.legality import phonies
from crossword.core.moves import Play
from crossword.game.challenges import DOUBLE, NO_PHONIES
from crossword.game.game import Game
from crossword.game.referee import Strategy
from crossword.players.greedy import beginner
from crossword.players.levels import casual, is_common, novice, regular

RULES = {
    NO_PHONIES: "Off: only words can be played",
    DOUBLE: "A wrong challenge loses the turn",
    "five": "A wrong challenge gives 5 points",
    "ten": "A wrong challenge gives 10 points",
    "free": "A wrong challenge costs nothing",
}
# Out of six: how often a player who lacks a word challenges it.
_IF_A_PHONY, _IF_VALID = 4, 1


def will_challenge(strategy: Strategy, game: Game) -> bool:
    """Does this opponent challenge the last play? One who knows only common words has to guess."""
    play = cast(Play, game.turns[-1].move)
    is_a_phony = bool(phonies(play, game.rules))
    if strategy not in (beginner, novice, casual, regular):
        return is_a_phony
    die = seed_of(game.position) % 6
    return die < _IF_A_PHONY if is_a_phony else die < _IF_VALID and not is_common(play)


def outcome(before: Game, after: Game) -> str:
    """What a challenge to the last play of the game `before` has led to."""
    turn = before.turns[-1]
    if words := phonies(cast(Play, turn.move), before.rules):
        lacking = f"The {before.rules.lexicon.name} list lacks {' and '.join(words)}"
        return f"{lacking}, so {turn.move} comes off the board"
    if bonus := after.scores[turn.player] - before.scores[turn.player]:
        return f"{turn.move} is valid, and earns {bonus} more points"
    is_lost = len(after.turns) > len(before.turns)
    return f"{turn.move} is valid" + ", so the challenger loses a turn" * is_lost
