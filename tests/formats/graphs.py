"""Small KWG and KLV2 files, built from the format's description."""

import struct

ACCEPTS, IS_LAST = 1 << 23, 1 << 22


def packed(nodes):
    return struct.pack(f"<{len(nodes)}I", *nodes)


def graph(strings):
    """The nodes for some tuples of tile numbers, with equal runs of children stored once."""
    nodes, stored = [IS_LAST, IS_LAST], {(): 0}

    def children(suffixes):
        run = []
        for tile in sorted({suffix[0] for suffix in suffixes if suffix}):
            rest = [suffix[1:] for suffix in suffixes if suffix[:1] == (tile,)]
            run.append(tile << 24 | ACCEPTS * (() in rest) | children(rest))
        if tuple(run) not in stored:
            stored[tuple(run)] = len(nodes)
            nodes.extend([*run[:-1], run[-1] | IS_LAST])
        return stored[tuple(run)]

    root = children(strings)
    return [root | IS_LAST, *nodes[1:]]


def numbers(tiles):
    return tuple(0 if tile == "?" else ord(tile) - ord("A") + 1 for tile in tiles)


def kwg(words):
    return packed(graph([*map(numbers, words)]))


def kbwg(words):
    nodes = graph([*map(numbers, words)])
    return packed([n % IS_LAST << 8 | (n & (ACCEPTS | IS_LAST)) >> 16 | n >> 24 for n in nodes])


def klv(values):
    by_number = {tuple(sorted(numbers(leave))): points for leave, points in values.items()}
    nodes, points = graph(list(by_number)), [by_number[leave] for leave in sorted(by_number)]
    return packed([len(nodes), *nodes, len(points)]) + struct.pack(f"<{len(points)}f", *points)
