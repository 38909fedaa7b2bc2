"""The only code that reads or changes a student's source. No verdict depends on it."""
