"""A class tournament, in which each entrant plays from a confined process of its own."""
