"""The reader's own player: `my_player.py`, and how the parts get there from the notebooks."""
