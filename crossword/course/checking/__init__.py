"""Judging a reader's answer: seeded cases, a watch on the running code, and the verdict."""
