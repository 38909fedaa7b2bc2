"""Which student of a roster each file belongs to. A file that is in doubt goes to nobody."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from crossword.course.classroom.gradebook.rosters import Person, Roster
from crossword.course.classroom.sites import ANONYMOUS, BLACKBOARD, CANVAS, MOODLE, Sender
from crossword.course.classroom.submissions import Submission
from crossword.errors import CrosswordError, quoted

_SHORT_ID = 2  # digits: in a file's name, such a number is as likely the lesson's
_MOST_WORDS = 12  # in one name or ID


class Match(NamedTuple):
    """A file's student, or all the members of its group, or nobody."""

    people: tuple[Person, ...] = ()
    note: str = ""  # for the teacher
    certainty: int = 0  # 1 by the name that a site gave, and 2 with its ID as well


def match_files(files: list[Submission], roster: Roster) -> dict[str, Match]:
    """A match for each file, by its name. A roster that fits none of them is refused."""
    index = _Index(roster, {file.sender for file in files if file.sender})
    matches = {file.name: index.match(file) for file in files}
    # A site knows its students apart, so two of them are never one row of the roster.
    claims: defaultdict[Person, dict[Sender, int]] = defaultdict(dict)
    sent = [(file.name, file.sender._replace(is_late=False)) for file in files if file.sender]
    for name, sender in sent:
        for person in matches[name].people:
            claims[person][sender] = matches[name].certainty
    for name, sender in sent:
        people, _, certainty = matches[name]
        rivals = (s for p in people for s, c in claims[p].items() if s != sender and c >= certainty)
        if rival := next(rivals, None):
            matches[name] = Match(note=f"{rival} fits the same row of the roster")
    if not any(match.people for match in matches.values()):
        raise CrosswordError(_why_none_match(files, roster, matches))
    return matches


def _why_none_match(files: list[Submission], roster: Roster, matches: dict[str, Match]) -> str:
    sender = next((file.sender for file in files if file.sender), None)
    if sender and sender.site == CANVAS and sender.name == ANONYMOUS:
        return (
            "Canvas hid the students' names and IDs in this download, so no roster can match it: "
            "download it again once they are shown, or leave out --roster"
        )
    if sender and roster.site and sender.site != roster.site:
        return f"it is from {roster.site}, but the files are from {sender.site}"
    if sender and roster.site:
        other = "assignment" if roster.site == MOODLE else "course"
        return f"none of the files' IDs is in it, so it may be for another {other}"
    first, person = files[0].name, roster.people[0]
    return (
        f"no file has the name or the ID of one student in it. Its first student is "
        f"{quoted(f'{person.name} {person.id}'.strip())}, and the first file is {quoted(first, 80)}"
        + (f": {matches[first].note}" if matches[first].note else "")
    )


class _Index:
    """A roster's students, under each way to write their names, IDs and groups."""

    def __init__(self, roster: Roster, senders: set[Sender]) -> None:
        self._site = roster.site
        self._names: defaultdict[str, set[Person]] = defaultdict(set)
        self._ids: defaultdict[str, set[Person]] = defaultdict(set)
        self._numbers: defaultdict[str, set[Person]] = defaultdict(set)  # the site's own
        self._groups: defaultdict[str, set[Person]] = defaultdict(set)
        for person in roster.people:
            words = _words(person.name)
            for turn in range(len(words)):  # the family name may come first or last
                self._names[_joined(words[turn:] + words[:turn])].add(person)
            ids = [*person.other_ids, *([] if roster.site == MOODLE else [person.id])]
            for each in filter(None, map(_key, [*ids, *(each.partition("@")[0] for each in ids)])):
                self._ids[each].add(person)
            self._numbers[person.id].add(person)
            for group in filter(None, map(_key, set(person.groups) - set(person.other_ids))):
                self._groups[group].add(person)
        self._is_by_groups = any(self._groups[_key(each.name)] for each in senders)

    def match(self, file: Submission) -> Match:
        sender = file.sender
        if sender is None:
            found = self._in_text(file.student)
            return found if found.people else self._in_text(file.name)
        named = self._names[_key(sender.name)]
        if self._site:
            return self._by_number(sender, named) if sender.site == self._site else Match()
        # A plain list may have the site's IDs, or the school's, which are other numbers.
        numbered = self._with_id(_key(sender.id))
        if both := numbered if sender.site == BLACKBOARD else named & numbered:
            return _only(both, 2)
        if len(named) == 1:
            return _only(named, 1)
        found = self._in_text(file.name if sender.site == CANVAS else file.own_path)
        return _only(named.intersection(found.people) or named) if named else found

    def _by_number(self, sender: Sender, named: set[Person]) -> Match:
        numbered = self._numbers[sender.id]
        if named & numbered:
            return _only(named & numbered, 2)
        if members := self._groups[_key(sender.name)]:
            return Match(tuple(members), f"the work of the group {sender.name}", 1)
        if self._is_by_groups and not any(
            _key(sender.name).endswith(_key(each.name)) for each in numbered
        ):
            return Match()  # a group's number is no student's
        found = _only(numbered)
        if not found.people or _key(sender.name) in _key(found.people[0].name):  # or is anonymous
            return found
        advice = ": if that is a group, copy this mark to its members" * (sender.site == CANVAS)
        return found._replace(note=f"handed in as {sender.name}{advice}")

    def _in_text(self, text: str) -> Match:
        """By a whole name or a whole ID, anywhere in the name of a file or a folder."""
        words = _words(re.sub(r"(?i)my_player|my_values|\.(ipynb|py|zip)\b", " ", text))
        spans = {
            _joined(words[start : start + length + 1])
            for start in range(len(words))
            for length in range(_MOST_WORDS)
        }
        names = [span for span in spans if self._names.get(span)]
        longest = [name for name in names if not any(name in n and name != n for n in names)]
        named = {person for name in longest for person in self._names[name]}
        if both := named & {person for span in spans for person in self._with_id(span)}:
            return _only(both)
        ids = [s for s in spans if len(s.lstrip("0")) > _SHORT_ID or s == _joined(words)]
        ids = [each for each in ids if self._with_id(each)]
        longest = [each for each in ids if not any(each in n and each != n for n in ids)]
        return _only(named.union(*map(self._with_id, longest)))

    def _with_id(self, key: str) -> set[Person]:
        """A spreadsheet may have dropped the zeros in front of the roster's."""
        return self._ids.get(key) or self._ids.get(key.lstrip("0")) or set()


def _only(people: set[Person], certainty: int = 0) -> Match:
    if len(people) <= 1:
        return Match(tuple(people), "", certainty)
    some = sorted(people, key=lambda person: person.row.line)[:3]
    return Match(note="it could be " + " or ".join(f"{p.name} {p.id}".strip() for p in some))


def _words(text: str) -> list[str]:
    """Its runs of letters and of digits, without case or accents."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return re.findall(r"\d+|[^\W\d_]+", re.sub(r"[\u0300-\u036f]", "", letters))


def _joined(words: Iterable[str]) -> str:
    """Words as one, as Canvas writes a name. Two numbers stay apart."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def _key(text: str) -> str:
    return _joined(_words(text))
