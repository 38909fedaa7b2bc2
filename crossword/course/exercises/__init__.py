"""The exercises' solutions and cases, a module for each lesson."""

from importlib import import_module
from pkgutil import iter_modules

from crossword.course.checking.exercise import REGISTERED, Exercise

LAST_LESSON = 15


def all_exercises(up_to: int = LAST_LESSON) -> dict[str, Exercise]:
    """The exercises by label, lesson by lesson. The later lessons are slow to import."""
    for module in iter_modules(__path__):
        if module.name.startswith("lesson") and int(module.name[-2:]) <= up_to:
            import_module(f"{__name__}.{module.name}")
    ordered = sorted(REGISTERED.items(), key=lambda item: item[1].lesson)
    return {label: each for label, each in ordered if each.lesson <= up_to}


def exercises_at(lesson: int) -> dict[str, Exercise]:
    """The exercises up to a lesson, by the name of the function. A door has its latest."""
    return {each.name: each for each in all_exercises(lesson).values()}
