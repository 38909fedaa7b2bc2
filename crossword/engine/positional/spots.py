"""The features of one line: those of its hooks, its lone tiles and its runs."""

from crossword.engine import features as families
from crossword.engine.compiling import Array, Int16, first_member, kernel, members, sized, unsigned
from crossword.engine.features import Family
from crossword.engine.lexicon.words import TURN, Letters, Words, follow
from crossword.engine.positional.pool import Pool, share_of, top_tier, value_tier
from crossword.engine.positional.reach import Side, five_steps, look_after, look_before, three_steps
from crossword.engine.table.board import STRIDE, Board, Places, Square, points_on, side_of
from crossword.engine.table.packed import letter_of

MOST_IN_A_LINE = 12 * STRIDE
EASY = 4  # a hook with at least this share does not stop a word that passes over it
HOOK, LONE_TILE = range(2)


class Hook:
    """An empty square with a cross word."""

    place: int
    letters: Letters
    share: int
    commonest: int
    own_hook: int  # its first features in those two families, for a leave that fits it
    own_lane: int


class Line:
    """What a survey finds in one line."""

    count: int
    has_lane: int  # 1 if there is room for a bingo
    has_triple: int  # 1 if a triple word is in reach
    hook_count: int
    hooks: Array[Hook] = sized(STRIDE)
    features: Array[Int16] = sized(MOST_IN_A_LINE)


@kernel
def feature(family: Family, first: int, second: int, third: int) -> int:
    """The number of one feature of a family."""
    return family.start + (first * family.second_size + second) * family.third_size + third


@kernel
def note(found: Line, family: Family, first: int, second: int, third: int) -> None:
    """Add a feature to a line's."""
    found.features[unsigned(found.count)] = feature(family, first, second, third)
    found.count += 1


@kernel
def survey_line(words: Words, board: Board, pool: Pool, line: int, found: Line) -> None:
    """Find all the features of a line."""
    found.count = found.has_lane = found.has_triple = found.hook_count = 0
    occupied = board.occupied[line]
    anchors = (board.occupied[line - 1] | board.occupied[line + 1]) & ~occupied
    free = ((2 << side_of(board, line)) - 2) & ~occupied
    for place in members(anchors):
        hook = found.hooks[unsigned(found.hook_count)]
        hook.place, hook.letters = place, board.allowed[unsigned(line * STRIDE + place)]
        hook.share, hook.commonest = share_of(pool, hook.letters)
        free ^= (hook.share < EASY) << place
        found.hook_count += hook.letters != 0
    for index in range(found.hook_count):
        note_hook(board, pool, line, free, found.hooks[unsigned(index)], found)
    for first in members(occupied & ~(occupied << 1)):
        last = first + first_member(~occupied >> first) - 1
        sides = look_before(board, line, free, first), look_after(board, line, free, last)
        start = line * STRIDE + first
        if first == last and sides[0].room + sides[1].room:
            near = (board.letter_premiums[line] & free) >> (first - 1)
            note_lone_tile(board, start, sides, near, found)
        elif sides[0].room + sides[1].room:
            note_run(words, board, pool, start, start + last - first, sides, found)


@kernel
def note_hook(board: Board, pool: Pool, line: int, free: Places, hook: Hook, found: Line) -> None:
    """What can be scored on a hook, and where a word through it can go."""
    place, share, square = hook.place, hook.share, unsigned(line * STRIDE + hook.place)
    before, after = look_before(board, line, free, place), look_after(board, line, free, place)
    times = board.word_premium[square]
    premium = min(4, times + 1) if times > 1 else min(2, board.letter_premium[square] - 1)
    lane = 2 * max(before.premium, after.premium) + (before.room + after.room > 5)
    hook.own_hook = feature(families.OWN_HOOK, premium, share, 0)
    hook.own_lane = feature(families.OWN_LANE, share, lane, 0)
    if not share:
        return
    tier, points = top_tier(pool, hook.letters & pool.letters), board.cross_points[square]
    note(found, families.HOOK_SCORE, premium, share, tier)
    note(found, families.HOOK_WORD, premium, share, word_size(points, times))
    note(found, families.HOOK_ROOM, share, five_steps(before.room), five_steps(after.room))
    rooms = three_steps(before.room), three_steps(after.room)
    note(found, families.HOOK_LETTER, hook.commonest, rooms[0], rooms[1])
    beside = kind_of(board, line, free, place - 1), kind_of(board, line, free, place + 1)
    note(found, families.HOOK_PAIR, 4 * premium + tier, beside[0], beside[1])
    for side in (before, after):
        if side.premium:
            note(found, families.HOOK_REACH, share, side.aim, side.gap)
            note(found, families.HOOK_DOUBLE, premium, tier, 2 * side.aim + (side.gap > 3))
    note_sides(HOOK, before, after, found)
    found.has_triple |= premium == 4


@kernel
def note_lone_tile(
    board: Board, square: Square, sides: tuple[Side, Side], near: Places, found: Line
) -> None:
    """Where a word through a tile can go. `near` has the letter premiums from just before it."""
    (before, after), letter = sides, letter_of(board.tile[square])
    note(found, families.LONE_ROOM, before.room, after.room, 0)
    note(found, families.LONE_LETTER, letter, three_steps(before.room), three_steps(after.room))
    if near & 0b101:
        note(found, families.LONE_BESIDE, letter, near & 1, (near >> 2) & 1)
    for side in sides:
        if side.premium:
            note(
                found, families.LONE_REACH, value_tier(points_on(board, square)), side.aim, side.gap
            )
            note(found, families.LONE_AIM, letter, side.aim, three_steps(side.gap))
    note_sides(LONE_TILE, before, after, found)


@kernel
def note_sides(kind: int, before: Side, after: Side, found: Line) -> None:
    """What hooks and lone tiles share: the ways for one word to cover two premiums."""
    for side in (before, after):
        if side.premium and side.boosted:
            note(found, families.BOOSTED, kind, side.aim, side.gap)
    if before.premium and after.premium:
        apart = (before.gap + after.gap > 4) + (before.gap + after.gap > 5)
        note(found, families.BOTH_SIDES, kind, before.premium + after.premium - 2, apart)
    found.has_lane |= before.room + after.room >= 6 + kind
    found.has_triple |= max(before.premium, after.premium) == 2


@kernel
def note_run(
    words: Words,
    board: Board,
    pool: Pool,
    start: Square,
    last: Square,
    sides: tuple[Side, Side],
    found: Line,
) -> None:
    """Whether a word on the board can grow towards a word premium. The GADDAG knows."""
    (before, after), size = sides, min(4, last - start - 1)
    note(found, families.RUN_ROOM, size, five_steps(before.room), five_steps(after.room))
    if not (before.premium or after.premium):
        return
    node, points = words.gaddag, board.points_before[last + 1] - board.points_before[start]
    for square in range(last, start - 1, -1):
        node = follow(words, node, board.allowed[unsigned(square)])
    for side, letters in ((before, node), (after, follow(words, node, TURN))):
        share = share_of(pool, letters)[0] if side.premium else 0
        if share:
            note(found, families.RUN_REACH, share, side.aim, side.gap)
            note(found, families.RUN_POINTS, share, side.aim, word_size(points, 1))


@kernel
def word_size(points: int, times: int) -> int:
    """A word's points in five steps, if they have been multiplied so many `times`."""
    return (
        (points > 2 * times) + (points > 5 * times) + (points > 9 * times) + (points > 14 * times)
    )


@kernel
def kind_of(board: Board, line: int, free: Places, place: int) -> int:
    """What is at a place: 0 an open square, 1 an easy hook, 2 a tile, 3 a hard hook or the edge."""
    is_hook = ((board.occupied[line - 1] | board.occupied[line + 1]) >> place) & 1
    return is_hook if (free >> place) & 1 else 3 - ((board.occupied[line] >> place) & 1)
