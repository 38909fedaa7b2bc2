# ruff: noqa: F821
"""Lesson 9, right, but with loops, a turned array, a sample for the deal, and two scores."""

from collections import Counter
from functools import cache

import numpy as np


def tile_codes(rules):
    codes = {".": 0, "?": BLANK}
    for letter in reversed(rules.alphabet.letters):
        codes[letter] = rules.alphabet.letters.index(letter) + 1
        codes[letter.lower()] = codes[letter] | BLANK
    return codes


@cache
def tables_for(rules):
    codes = tile_codes(rules)
    children, masks = graph_arrays(sorted(rules.lexicon.words, reverse=True), codes)
    values = np.zeros(128, np.int64)
    for letter in rules.alphabet.letters:
        values[codes[letter]] = rules.tiles.values[letter]
    across = np.ones((23, 23, 2), np.int64)
    for square, premium in rules.layout.premiums.items():
        across[square.row + 1, square.column + 1] = premium.letter, premium.word
    return Tables(
        children=children,
        masks=masks,
        values=values,
        premiums=np.array([across, across.swapaxes(0, 1)]),
        centre=tuple(each + 1 for each in rules.layout.centre),
        rack_size=rules.rack_size,
        bingo=rules.bingo,
    )


def deal(position, chance):
    bag = chance.sample(position.unseen_tiles, position.bag_size)
    mine, *others = position.scores
    return State(
        rules=position.rules,
        grid=grid_of(position.board),
        rack=in_order(position.rack_tiles),
        other_rack=in_order((Counter(position.unseen_tiles) - Counter(bag)).elements()),
        bag="".join(bag),
        lead=min(mine - score for score in others),
        scoreless=position.scoreless_turns,
    )


def after(state, move):
    rack, bag, value = (
        list(tiles_in(state.rack, move.kept)),
        list(state.bag),
        state.rules.tiles.value,
    )
    while bag and len(rack) < state.rules.rack_size:
        rack.append(bag.pop(0))
    mine, theirs = state.lead + move.points, 0
    if move.tiles:
        state = state._replace(grid=grid_after(state.grid, move), scoreless=0)
    else:
        bag += reversed(tiles_in(state.rack, ~move.kept))
        state = state._replace(scoreless=state.scoreless + 1)
    if not rack:
        mine += value(state.other_rack)
    if not rack or state.scoreless == state.rules.scoreless_limit:
        mine, theirs = mine - value("".join(rack)), -value(state.other_rack)
        state = state._replace(over=True)
    return state._replace(
        rack=state.other_rack, other_rack=in_order(rack), bag="".join(bag), lead=theirs - mine
    )
