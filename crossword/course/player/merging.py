"""Putting a part and its helpers into the source of the reader's file, and nothing else."""

from crossword.course.player.blocks import Block, blocks_of, last_defining, spliced
from crossword.course.player.gathering import Piece
from crossword.course.player.parts import BORROW_IMPORT, LAST_LESSON, parts, placeholder, starter
from crossword.course.player.program import Program, is_placeholder

_WITH_LEAVES = "equity_move(position, cw.Leaves.load(rules=position.rules))"


def displaced(program: Program, pieces: list[Piece]) -> dict[str, Block]:
    """The code in the file that these pieces would take the place of, by name."""
    old = {piece.name: (piece, program.written(piece.name)) for piece in pieces}
    return {
        name: block
        for name, (piece, block) in old.items()
        if block and block.defining(name) != piece.text
    }


def merged(program: Program, pieces: list[Piece]) -> str:
    """The source with these pieces in it. The last of them is the part."""
    *helpers, part = pieces
    source = program.source.rstrip("\n") + "\n"
    for name, exercise in parts().items():
        if exercise.lesson <= LAST_LESSON or name == part.name:
            source = _with_a_place_for(source, name)
    for piece in [*helpers, part]:
        source = _with_piece(source, piece, part.name)
    for block in program.with_helpers(part.name)[1:]:
        if not (block.is_import or program.is_edited(block)):
            source = _without_if_unused(source, block.text)
    if part.name == "equity_move":
        source = _playing_by_equity(source)
    if any(map(is_placeholder, blocks_of(source))):
        return _with_import(source, "borrow", BORROW_IMPORT)
    return _without_if_unused(source, BORROW_IMPORT)


def _with_a_place_for(source: str, name: str) -> str:
    """The source with a line that borrows the part, if it lacks the part altogether."""
    blocks = blocks_of(source)
    if last_defining(blocks, name):
        return source
    earlier = set(list(parts())[: list(parts()).index(name)])
    ends = [block.lines.stop for block in blocks if block.names & earlier]
    lesson = parts()[name].lesson
    heading = f"# From lesson {lesson}\n\n\n" if lesson > LAST_LESSON else ""
    end = max(ends, default=_end_of_imports(blocks))
    return spliced(source, range(end, end), f"\n\n{heading}{placeholder(name)}")


def _with_piece(source: str, piece: Piece, part: str) -> str:
    blocks = blocks_of(source)
    own = [block for block in blocks if not is_placeholder(block)]
    old = last_defining(own, piece.name) or last_defining(blocks, piece.name)
    if old and old.defining(piece.name) == piece.text:
        return source
    if old and not old.is_import:
        return spliced(source, old.lines if old in own else _statement(old), piece.text)
    if piece.is_import:
        end = _end_of_imports(blocks)
        return spliced(source, range(end, end), piece.text)
    start = next(block.lines.start for block in blocks if part in block.names)
    return spliced(source, range(start, start), piece.text + "\n\n")


def _statement(block: Block) -> range:
    """A block's lines, without any comment that the reader has put above it."""
    return range(block.node.lineno - 1, block.lines.stop)


def _with_import(source: str, name: str, text: str) -> str:
    if last_defining(blocks_of(source), name):
        return source
    return _with_piece(source, Piece(name, text, blocks_of(text)[0].node, "", 0), "")


def _end_of_imports(blocks: list[Block]) -> int:
    """The line after the docstring and the imports at the top of the file."""
    end = 0
    for number, block in enumerate(blocks):
        if not (block.is_import or (number == 0 and not block.names and not block.uses)):
            break
        end = block.lines.stop
    return end


def _without_if_unused(source: str, text: str) -> str:
    blocks = blocks_of(source)
    for block in blocks:
        others = (other for other in blocks if other is not block)
        if block.text == text and not any(block.names & other.uses for other in others):
            return spliced(source, block.lines, "")
    return source


def _playing_by_equity(source: str) -> str:
    """The source with its strategy using leaves, unless the reader has written their own."""
    first = last_defining(blocks_of(starter()), "strategy")
    now = last_defining(blocks_of(source), "strategy")
    if not (first and now and now.text == first.text):
        return source
    return spliced(source, now.lines, now.text.replace("top_move(position)", _WITH_LEAVES))
