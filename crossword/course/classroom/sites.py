"""The names that Moodle, Canvas and Blackboard give to the files in a download."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from crossword.errors import CrosswordError
from crossword.files import decode

MOODLE, CANVAS, BLACKBOARD = "Moodle", "Canvas", "Blackboard"
ANONYMOUS = "anon"  # Canvas's word, which no roster has

# Students who are in no group have a folder with no number.
_MOODLE = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_[a-z]*_?(?P<own>.*)")
_CANVAS_FILE = r"_(?P<file>(?!0\d)\d+_|(?=(text|link)\.html$))(?P<own>.+)"
_CANVAS = [
    re.compile(start + _CANVAS_FILE)
    for start in (
        rf"(?P<late>LATE_)?(?P<name>{ANONYMOUS})_(?P<id>[A-Za-z\d]{{5}})",
        r"(?P<late>LATE_)?(?P<name>)(?P<id>[1-9]\d\d+)(?=_\d{3,}_(?!\d{3,}_))",  # once anonymous
        r"(?P<name>\D.*?_\d\d?)(?P<late>_LATE)?_(?P<id>[1-9]\d\d+)(?=_\d{3})",  # a group: team_1
        r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)",
    )
]
_BLACKBOARD = re.compile(
    r"(?P<start>(?P<who>.+?_.+?)_(?P<word>[^\W\d_]+)_(?P<date>\d{4}(-\d\d){5}))(_(?P<own>.+)|\.txt)"
)
_RECEIPT = re.compile(r"[^:\n]+: *(?P<name>.*) \((?P<id>.+)\)")


class Sender(NamedTuple):
    """Who handed a file in, as a course site has it. It may be a group."""

    site: str
    name: str
    id: str
    is_late: bool = False  # only Canvas's names tell

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


Named = dict[str, tuple[Sender, str]]  # by a site's name: who sent it, and their own name for it


def read_names(folder: Mapping[str, Callable[[], bytes]], *, is_the_top: bool) -> Named:
    """The names in one folder that a site gave. Blackboard's receipts are read."""
    canvas = _from_canvas(folder)
    works = (s.name for s, own in canvas.values() if own.endswith((".ipynb", ".py", ".zip")))
    if not is_the_top and len(set(works)) < 2:  # they may be one student's numbered data
        canvas = {}
    return canvas | dict(_from_blackboard(folder)) | dict(_from_moodle(folder))


def is_one_senders(folder: str) -> bool:
    """Is this the name of a folder from Moodle, or of a student's zip from another site?"""
    is_numbered = any(each.fullmatch(folder) for each in [*_CANVAS, _BLACKBOARD])
    return bool(_MOODLE.fullmatch(folder)) or (is_numbered and folder.lower().endswith(".zip"))


def only_looks_hidden(name: str) -> bool:
    """Is it from Moodle, for a student with a dot in place of a first name?"""
    found = _MOODLE.fullmatch(name)
    if not found or found["name"].startswith("._"):
        return False
    return not found["own"] or not found["name"].partition(" ")[0].strip(".")


def _from_moodle(names: Collection[str]) -> Iterator[tuple[str, tuple[Sender, str]]]:
    for found in filter(None, map(_MOODLE.fullmatch, names)):
        yield found[0], (Sender(MOODLE, found["name"], found["id"] or ""), found["own"])


def _from_canvas(names: Collection[str]) -> Named:
    """People number their files too, as in `hw_1_1001_ann.ipynb`, so the names must agree."""
    by_id: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for name in names:
        if found := next(filter(None, (each.fullmatch(name) for each in _CANVAS)), None):
            by_id[found["id"]].append(found)
    senders = {_canvas_name(each) for files in by_id.values() for each in files}
    peoples = {
        _canvas_name(each)
        for files in by_id.values()
        if not _could_be_one_students(files, others=len(senders) - 1)
        for each in files
    }
    return {
        each[0]: (Sender(CANVAS, each["name"], each["id"], bool(each["late"])), each["own"])
        for files in by_id.values()
        for each in files
        if _canvas_name(each) not in peoples
    }


def _canvas_name(file: re.Match[str]) -> str:
    return file["id"] if file["name"] in ("", ANONYMOUS) else file["name"]


def _could_be_one_students(files: list[re.Match[str]], others: int) -> bool:
    """Canvas gives an ID one name, and each file a number. And no student is most of a class."""
    if len({each["name"] for each in files}) > 1:
        return False
    if len({each["file"] or each["own"] for each in files}) < len(files):
        return False
    if any(each["late"] or not each["file"] or each["name"] == ANONYMOUS for each in files):
        return True
    kinds = Counter(
        each["own"]
        if re.match(r"\d\d\D|my_(player|values)", each["own"])  # the course's own names
        else PurePosixPath(each["own"]).suffix.lower()
        for each in files
    )
    work = [count for kind, count in kinds.items() if kind.endswith((".ipynb", ".py", ".zip"))]
    return max(work, default=0) <= max(1, 2 * others)


def _from_blackboard(
    folder: Mapping[str, Callable[[], bytes]],
) -> Iterator[tuple[str, tuple[Sender, str]]]:
    """Names are `TITLE_USER_attempt_DATE_FILE`. Each attempt is made a folder of its own."""
    files = [
        found
        for found in filter(None, map(_BLACKBOARD.fullmatch, folder))
        if found["word"] == "attempt" or f"{found['start']}.txt" in folder  # in any language
    ]
    # A title and a user name may both have underscores. The title is what all of them share.
    starts = {each["who"] for each in files}
    places = zip(*(who.split("_")[:-1] for who in starts), strict=False)
    title = len(list(takewhile(lambda words: len(set(words)) == 1, places))) or 1
    senders = {who: Sender(BLACKBOARD, "", who.split("_", title)[-1]) for who in starts}
    for each in files:
        with suppress(CrosswordError):
            said = not each["own"] and _RECEIPT.match(decode(folder[each[0]]()))
            if said and each["who"].endswith(f"_{said['id']}"):
                senders[each["who"]] = Sender(BLACKBOARD, said["name"], said["id"])
    for each in files:
        yield each[0], (senders[each["who"]], f"{each['date']}/{each['own'] or 'receipt.txt'}")
