"""What the files of leave values and of board values share: a heading, then a value to a line."""

import gzip
from collections.abc import Iterable, Sequence

from crossword.core.alphabet import BLANK
from crossword.core.kept_lists import GRAPHS
from crossword.core.rules import Rules, nearest_built_in
from crossword.errors import CrosswordError
from crossword.files import FilePath, has_suffix, replacing, shipped, shipped_text


def write_values(
    path: FilePath, kind: str, version: int, labels: Sequence[str], lines: Iterable[str]
) -> None:
    """Write a file, which is zipped if its name ends in .gz."""
    check_name(path)
    heading = [f"crossword {kind} {version}", f"tiles {' '.join(labels)}"]
    data = "".join(f"{line}\n" for line in (*heading, *lines)).encode()
    with replacing(path) as file:
        file.write(gzip.compress(data, mtime=0) if str(path).endswith(".gz") else data)


def check_name(path: FilePath) -> None:
    """Refuse a name under which the file would be read as another format."""
    for suffix in (".klv2", *GRAPHS):
        if has_suffix(str(path), suffix):
            raise CrosswordError(
                f"{path}: values are written as text, and a {suffix} file is not, "
                f"so end the name with .txt or .txt.gz"
            )


def shipped_values(folder: str, rules: Rules) -> str | None:
    """The text of the shipped values that suit these rules best, if any are for such tiles."""
    names = [name.removesuffix(".txt") for name in shipped(folder, ".txt.gz")]
    nearest = nearest_built_in(rules, names)
    return nearest and shipped_text(folder, f"{nearest}.txt.gz")


def split_values(
    text: str, kind: str, version: int, called: str
) -> tuple[tuple[str, ...], list[tuple[int, str]]]:
    """The letters that a file is for, and its other lines with their numbers."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()[:1] not in "#"]
    heading = [line.split() for _, line in lines[:2]]
    if len(heading) < 2 or heading[0][:2] != ["crossword", kind] or heading[1][0] != "tiles":
        raise CrosswordError(f"{called} starts with 'crossword {kind} {version}' and 'tiles …'")
    if heading[0][2:] != [str(version)]:
        raise CrosswordError(
            f"version {' '.join(heading[0][2:])} needs a newer release of crossword"
        )
    return tuple(label for label in heading[1][1:] if label != BLANK), lines[2:]
