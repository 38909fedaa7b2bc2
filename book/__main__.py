"""Write the site: the course as a book, with JupyterLite to run it in."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from book.lite import write_lite
from book.pages import write_book
from crossword.course.classroom.editions.writing import write_course
from crossword.errors import CrosswordError
from crossword.files import check_writable, make_folder

# Lists what a build wrote, so that the next one removes that and nothing else.
MANIFEST = ".site-files"


def build(site: Path, *, students: bool) -> None:
    """Write the site. An earlier one in the folder is replaced only once the new one is whole."""
    earlier = _earlier_files(site)
    make_folder(site)
    check_writable(site / MANIFEST)
    with tempfile.TemporaryDirectory() as temporary:
        course, new, scratch = (Path(temporary, name) for name in ("course", "site", "scratch"))
        scratch.mkdir()
        write_course(course, students=students, slides=False)
        write_lite(new, course, scratch)
        write_book(new, course, scratch, students=students)
        names = [path.relative_to(new).as_posix() for path in new.rglob("*") if path.is_file()]
        (new / MANIFEST).write_text("\n".join(sorted(names)), encoding="utf-8")
        for path in earlier:
            path.unlink()
        shutil.copytree(new, site, dirs_exist_ok=True)


def _earlier_files(site: Path) -> list[Path]:
    if (site / MANIFEST).is_file():
        names = set((site / MANIFEST).read_text(encoding="utf-8").splitlines())
        return [path for path in site.rglob("*") if path.relative_to(site).as_posix() in names]
    if any(site.glob("[!.]*")):
        raise CrosswordError(f"{site} holds other files: empty it, or choose another folder")
    return []


def main() -> None:
    parser = argparse.ArgumentParser(prog="course.py site", description=__doc__)
    parser.add_argument("folder", nargs="?", default="site", type=Path, help="default: site")
    parser.add_argument("--students", action="store_true", help="leave out the solutions")
    options = parser.parse_args()
    try:
        build(options.folder, students=options.students)
    except CrosswordError as error:
        sys.exit(f"crossword: {error}")
    print(f'To open it: python -m http.server --bind 127.0.0.1 --directory "{options.folder}"')


if __name__ == "__main__":
    main()
