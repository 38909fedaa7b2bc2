"""Searches in plain Python.

`sweep` finds every play wherever the engine does not, and `brute` is the yardstick for it. The
search that the lessons teach is in `course/reference.py`; `row` and `board` prepare its rows.
"""
