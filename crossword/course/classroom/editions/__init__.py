"""The course written out from its one source: whole, for students, and as slides."""
