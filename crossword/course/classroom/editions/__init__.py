"""The course written out from its one source: whole, for students, solved, and as slides."""
