"""The gradebook: a row for each student, and what goes back to a course site."""
