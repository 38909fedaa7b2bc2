"""The everyday commands. A function's docstring is its help."""

import math
from argparse import Namespace
from typing import Any

from crossword.analysis.ranking import rank_moves
from crossword.analysis.words import HEADINGS as WORD_HEADINGS
from crossword.analysis.words import entry, find_words
from crossword.arena import matches
from crossword.cli.inputs import position_from, rules_from
from crossword.cli.outputs import check_not_read, check_outputs
from crossword.cli.terminal import print_columns, print_json, printable
from crossword.core import scoring
from crossword.core.legality import check_connected, check_tiles, check_words
from crossword.core.moves import Move, Play
from crossword.core.rules import check_language
from crossword.course.strategy_files import load_strategy
from crossword.errors import (
    CrosswordError,
    IllegalPlay,
    located,
    plural,
    quoted,
    warn,
    whole_number,
)
from crossword.files import as_path
from crossword.players.built_in import STRATEGIES
from crossword.search import all_plays, with_direction
from crossword.values.board_training import DEFAULT_GAMES, train_board_values
from crossword.values.leave_training import DEFAULT_RACKS, train_leaves
from crossword.values.value_files import check_name


def solve(options: Namespace) -> None:
    """List the best plays for a rack on a board."""
    position, top = position_from(options), whole_number("--top", options.top, 0) or None
    if options.by == "equity":
        moves = with_direction(rank_moves(position), options.direction)
    else:
        moves = all_plays(position.board, position.rack, direction=options.direction)
    if options.json:
        print_json({"count": len(moves), "plays": [_described(move) for move in moves[:top]]})
        return
    if moves:
        headings, rows = moves[:top].table()
        print_columns(headings[1:], [row[1:] for row in rows])
    print(plural(len(moves), "move" if options.by == "equity" else "play"))


def words(options: Namespace) -> None:
    """List the words that a rack can spell, or that fit a pattern, or both."""
    if options.rack is None and (options.pattern is None or options.anagrams):
        raise CrosswordError("give a RACK" + ", or --pattern" * (not options.anagrams))
    rules = rules_from(options)
    found = find_words(rules, options.rack, options.pattern, anagrams=options.anagrams)
    entries = (entry(rules, word) for word in found)
    if options.json:
        shown = map(rules.alphabet.show, found)
        print_json([each._asdict() for each in entries] if options.hooks else list(shown))
    elif options.hooks:
        print_columns(WORD_HEADINGS, (each.row() for each in entries))
        print(plural(len(found), "word"))
    elif found:
        print("\n".join(map(rules.alphabet.show, found)))


def score(options: Namespace) -> None:
    """Score a play, word by word."""
    board = position_from(options, needs_rack=False).board
    result = scoring.score(board, " ".join(options.move))
    with located(str(result.play)):
        check_connected(result.play)
        check_tiles(board.rules, "".join(result.play.placed.values()), None)
    try:
        if board.rules.has_words:
            check_words(result.play)
        elif board.rules.words is not None:
            name = quoted(board.rules.words.name)
            warn(f"the words were not checked, since {name} is not among your lists")
    except IllegalPlay as error:
        warn(str(error))
    if options.json:
        made = [{"word": word.word, "score": word.total} for word in result.words]
        print_json(
            {"play": str(result.play), "total": result.total, "bingo": result.bingo, "words": made}
        )
    else:
        print_columns(
            scoring.HEADINGS, [[str(c).replace("\xa0", " ") for c in row] for row in result.rows()]
        )


def match(options: Namespace) -> None:
    """Play a match between two strategies."""
    chosen = {
        name: STRATEGIES.get(name) or load_strategy(name)
        for name in (options.first, options.second)
    }
    result = matches.match(
        chosen[options.first],
        chosen[options.second],
        games=options.games,
        seed=options.seed,
        rules=rules_from(options),
        workers=options.workers,
    )
    if result.forfeits:
        first = result.forfeits[0]
        warn(
            f"{plural(len(result.forfeits), 'forfeit')}, first by {first.strategy}: {first.reason}"
        )
    if options.json:
        facts = ("names", "games", "wins", "ties", "losses", "win_rate", "win_rate_interval")
        described = {fact: getattr(result, fact) for fact in (*facts, "spread", "mean_scores")}
        interval = [end if math.isfinite(end) else None for end in result.spread_interval]
        print_json(described | {"spread_interval": interval, "forfeits": len(result.forfeits)})
    else:
        print(printable(result.title))
        print_columns(["", result.names[0], "95% interval"], result.rows())


def train(options: Namespace) -> None:
    """Learn leave or board values by self-play. After a break, the same command carries on."""
    if not options.board and (options.games is not None or options.leaves):
        raise CrosswordError("--games and --leaves are for board values, so add --board")
    if options.board and options.racks != DEFAULT_RACKS:
        raise CrosswordError("--racks is for leave values; with --board, give --games")
    check_outputs(options, options.file)
    rules, checkpoint = rules_from(options), as_path(f"{options.file}.checkpoint")
    check_not_read(rules, options.file, leaves=options.board)  # leaves are learned from nothing
    check_name(options.file)
    check_language(rules, options.file)
    how = {"seed": options.seed, "workers": options.workers, "checkpoint": checkpoint}
    if options.board:
        games = DEFAULT_GAMES if options.games is None else options.games
        train_board_values(rules, games=games, **how).save(options.file)
        facts, what = {"games": games}, f"board values from {plural(games, 'game')}"
    else:
        leaves = train_leaves(rules, racks=options.racks, **how)
        leaves.save(options.file)
        facts, what = {"terms": len(leaves.terms)}, plural(len(leaves.terms), "term")
    checkpoint.unlink()
    if options.json:
        print_json({"file": options.file, **facts})
    else:
        print(f"Wrote {what} to {printable(options.file)}")


def _described(move: Move) -> dict[str, Any]:
    described: dict[str, Any] = {"play": str(move), "score": move.score, "leave": move.leave}
    if isinstance(move, Play):
        described |= {"word": move.word, "square": repr(move.start), "direction": move.direction}
    return described | ({} if move.equity is None else {"equity": move.equity})
