"""The figures that a reader can touch, which run the reader's own player."""
