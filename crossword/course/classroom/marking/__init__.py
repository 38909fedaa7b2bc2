"""Marking what a class hands in. This runs the students' code, with the marker's own rights."""
