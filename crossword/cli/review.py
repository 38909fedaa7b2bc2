"""`crossword review`: each turn of one game, or each player's totals over many games."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from crossword.analysis import comparison
from crossword.analysis.look_ahead import judged
from crossword.analysis.review import Review, begin_review, review_game, turn_by_turn
from crossword.analysis.turn_review import TurnReview
from crossword.cli.inputs import CHOOSING_A_LIST, game_from, turn_index
from crossword.cli.season import review_season
from crossword.cli.show import print_position
from crossword.cli.terminal import print_columns, print_json, print_line_by_line, printable
from crossword.files import files_named
from crossword.game.events import points_of

_SQUARES_NAMED = 5


def review(options: Namespace) -> None:
    """Judge each move of a game by looking ahead, or add up many games for each player."""
    is_many = options.more or files_named([options.game], ".gcg") != [options.game]
    if is_many or options.csv or options.puzzles is not None or options.player is not None:
        review_season(options)
    elif options.turn is not None:
        _review_one_turn(options)
    elif options.json:
        result = review_game(game_from(options), quick=options.quick, workers=options.workers)
        print_json(_as_json(result, range(len(result))))
    else:
        _print_review(begin_review(game_from(options), quick=options.quick), options.workers)


def _as_json(result: Review, indexes: range) -> dict[str, object]:
    turns = [{"turn": index + 1} | _described(result[index]) for index in indexes]
    facts = "chances", "unknown_words", "word_list", "list_is_assumed", "missing_list", "quick"
    remark = result.remark_on_choosing(CHOOSING_A_LIST)
    return {"turns": turns, **{name: getattr(result, name) for name in facts}, "remark": remark}


def _described(review: TurnReview) -> dict[str, object]:
    turn, found = review.turn, review.comparison
    names = "skipped", "loss", "unproved_loss", "endgame", "chance_lost", "phonies", "verdict"
    return {
        "player": turn.player,
        "rack": turn.rack,
        "move": str(turn),
        "withdrawn": turn.withdrawn,
        "lost_challenge": turn.lost_challenge,
        "best": review.best and str(review.best),
        "missed_bingo": review.missed_bingo and str(review.missed_bingo),
        **{name: getattr(review, name) for name in names},
        "compared": [_outlook(each) for each in (found.made, found.other)] if found else [],
    }


def _outlook(found: comparison.Outlook) -> dict[str, object]:
    covered = {str(square): share for square, share in sorted(found.covered.items())}
    return found._asdict() | {"move": str(found.move), "covered": covered}


def _print_review(result: Review, workers: int | None) -> None:
    names, turns = result.game.names, result.game.turns
    rows = [(n, names[t.player], t.rack, t, points_of(t)) for n, t in enumerate(turns, 1)]

    def verdicts() -> Iterator[str]:
        nonlocal result
        for index, further in enumerate(turn_by_turn(result, workers)):
            result = further
            yield result[index].verdict

    print_line_by_line(["", "Player", "Rack", "Move", "Points", "Review"], rows, verdicts())
    print()
    print_columns(result.headings, result.summary())
    _print_remark(result)


def _print_remark(result: Review) -> None:
    used = "" if result.list_is_assumed else f"The word list is {result.word_list}. "
    print(f"\n{printable(used + result.remark_on_choosing(CHOOSING_A_LIST)).strip()}")


def _review_one_turn(options: Namespace) -> None:
    index = turn_index(game := game_from(options), options.turn)
    result = begin_review(game, quick=options.quick)
    if result[index].waiting:
        result = result.with_turn(index, judged(result[index], quick=result.quick))
    if options.json:
        print_json(_as_json(result, range(index, index + 1)))
        return
    print_position(game, index)
    print(f"\n{printable(result[index].verdict)}")
    if moves := result[index].alternatives:
        print()
        rows = [(move, move.score, move.leave, f"{move.equity:.1f}") for move in moves]
        print_columns(["Move", "Score", "Leave", "Equity"], rows)
    if found := result[index].comparison:
        print(f"\nOver {found.deals:,} deals:")
        figures = [(*each.row(), _busiest(each)) for each in (found.made, found.other)]
        print_columns([*comparison.HEADINGS, "Where the replies land"], figures)
    _print_remark(result)


def _busiest(found: comparison.Outlook) -> str:
    squares = Counter(found.covered).most_common(_SQUARES_NAMED)
    return ", ".join(f"{square} {share:.0%}" for square, share in squares)
