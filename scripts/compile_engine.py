"""Compile the engine and build ENABLE's graph, unless the user's cache has them already."""

from crossword import engine
from crossword.arena.warm_up import compile_on_two_cores

if engine.is_usable():
    compile_on_two_cores()
else:
    print("There is no Numba to compile the engine, so the plain search will be used.")
