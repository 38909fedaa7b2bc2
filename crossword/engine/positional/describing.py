"""The features that a move adds to the position, and those that it takes away.

The board is surveyed once. Each move is then made and taken back, and only the lines that it
changed are surveyed again. The rest are the same after every move, so they decide nothing.
"""

from crossword.engine import features as families
from crossword.engine.compiling import (
    Array,
    Int16,
    count_bits,
    kernel,
    large_kernel,
    members,
    sized,
    unsigned,
)
from crossword.engine.equity.choice import list_candidates
from crossword.engine.equity.leaves import Terms, value_leaves
from crossword.engine.interface import POINT
from crossword.engine.lexicon.words import Letters, Words
from crossword.engine.plays.searches import SearchTable
from crossword.engine.positional.out_plays import Lines, OutPlays, best_score, find_out_plays
from crossword.engine.positional.pool import Pool, count_pool, top_tier, value_tier
from crossword.engine.positional.spots import MOST_IN_A_LINE, Line, feature, survey_line
from crossword.engine.table.board import FIRST_COLUMN, FIRST_ROW, LINES, Board
from crossword.engine.table.packed import BLANK, Head, Tiles
from crossword.engine.table.placing import make_play, take_back
from crossword.engine.table.rack import Subrack, kept_by
from crossword.engine.table.table import Table


class Features:
    """A list of them."""

    count: int
    each: Array[Int16] = sized(2 * LINES * MOST_IN_A_LINE)


class Survey:
    """One position, and the last move that was described in it."""

    in_bag: int  # these two are written by whoever asks for a move
    lead: int
    pool: Pool
    out_plays: OutPlays
    lines: Lines  # those that the board has
    before: Array[Line] = sized(LINES)
    after: Line
    gained: Features
    lost: Features
    drawn: int  # how much smaller the move makes the bag


@kernel
def find_candidates(
    words: Words, terms: Terms, table: SearchTable, survey: Survey, wanted: int, margin: int
) -> None:
    """Put the best few moves in `table.found.best`, and count the unseen tiles."""
    count_pool(table, survey.pool)
    value_leaves(terms, table, survey.in_bag)
    if not survey.in_bag:
        find_out_plays(words, table, survey.pool, survey.out_plays)
    list_candidates(words, terms, table, survey.in_bag, wanted, margin)


@large_kernel
def survey_board(words: Words, board: Board, survey: Survey) -> None:
    """Survey every line as it is before the move."""
    rows, columns = (1 << board.height) - 1, (1 << board.width) - 1
    survey.lines = (rows << FIRST_ROW) | (columns << FIRST_COLUMN)
    for line in members(survey.lines):
        survey_line(words, board, survey.pool, line, survey.before[line])


@large_kernel
def describe(words: Words, table: Table, survey: Survey, head: Head, tiles: Tiles) -> None:
    """Fill `survey.gained` and `survey.lost` for one move. One that ends the game has neither."""
    board, rack, kept = table.board, table.rack, kept_by(table.rack, head, tiles)
    board.changed = survey.gained.count = survey.lost.count = 0
    if not (kept or survey.in_bag):
        return
    filled = make_play(words, board, head, tiles)
    changed, letters = board.changed, rack.playable[kept & ~rack.blanks]
    fitting = lanes = triples = 0
    for line in members(survey.lines):
        found = survey.before[unsigned(line)]
        if (changed >> line) & 1:
            add_line(survey.lost, found)
            found = survey.after
            survey_line(words, board, survey.pool, line, found)
            add_line(survey.gained, found)
        fitting |= add_own_hooks(survey, found, letters, (kept & rack.blanks) != 0)
        lanes, triples = lanes + found.has_lane, triples + found.has_triple
    take_back(words, board, head, filled)
    placed, left = count_bits(filled), survey.in_bag - count_bits(filled)
    survey.drawn = min(placed, survey.in_bag)
    phase = (survey.in_bag > 0) + (left > 0) + (left > 6) + (left > 20)
    add_tiles_kept(table, survey.gained, kept, phase, fitting)
    add(survey.gained, feature(families.TRIPLES, min(5, triples), phase, 0))
    if survey.in_bag:
        bag = min(survey.in_bag, 22) + (survey.in_bag > 35) + (survey.in_bag > 60)
        good = max(0, min(7, 2 + rack.leave_value[kept] // (6 * POINT)))
        add(survey.gained, feature(families.TEMPO, bag, placed, 0))
        add(survey.gained, feature(families.LEAVE, phase, good, 0))
        add(survey.gained, feature(families.LANES, min(11, lanes), good // 2, 0))
    else:
        add_out_plays(table, survey, kept, changed)


@kernel
def add(features: Features, number: int) -> None:
    """Put one more on a list."""
    features.each[unsigned(features.count)] = number
    features.count += 1


@kernel
def add_line(features: Features, found: Line) -> None:
    """Put all of a line's on a list."""
    start = features.count
    for index in range(found.count):
        features.each[unsigned(start + index)] = found.features[unsigned(index)]
    features.count += found.count


@kernel
def add_own_hooks(survey: Survey, found: Line, letters: Letters, has_blank: bool) -> Letters:
    """Add the hooks of a line that the leave fits, and return the letters that fit any."""
    fitting = 0
    for index in range(found.hook_count):
        hook = found.hooks[unsigned(index)]
        fitting, own = fitting | hook.letters, hook.letters & letters
        if own or has_blank:
            tier = (own != 0) + top_tier(survey.pool, own)
            add(survey.gained, hook.own_hook + tier)
            add(survey.gained, hook.own_lane + tier)
    return fitting


@kernel
def add_tiles_kept(
    table: Table, gained: Features, kept: Subrack, phase: int, fits: Letters
) -> None:
    """Add each tile of the leave. These features correct the leave values, phase by phase."""
    for slot in members(kept):
        tile = table.rack.tiles[slot]
        add(gained, feature(families.KEPT, tile, phase, 0))
        if tile != BLANK and not (fits >> tile) & 1:
            add(gained, feature(families.STUCK, phase, value_tier(table.rules.value[tile]), 0))


@kernel
def add_out_plays(table: Table, survey: Survey, kept: Subrack, changed: Lines) -> None:
    """Add whether the leave has an out play that is safe, one that the move may spoil, or none."""
    outs, gained, points = survey.out_plays, survey.gained, 0
    lines, safe = outs.lines[kept], outs.lines[kept] & ~changed
    for slot in members(kept):
        points += table.rules.value[table.rack.tiles[slot]]
    score = min(11, best_score(outs, kept, safe if safe else lines) // 4)
    count, kind = (lines != 0) + min(3, count_bits(safe)), (lines != 0) + (safe != 0)
    add(gained, feature(families.OUT_PLAY, outs.danger, count, score))
    add(gained, feature(families.LAST_TILES, outs.danger, kind, count_bits(kept)))
    add(gained, feature(families.LAST_POINTS, outs.danger, kind, min(11, points // 2)))
    add(gained, feature(families.THEIR_POINTS, outs.danger, kind, min(11, survey.pool.points // 2)))
