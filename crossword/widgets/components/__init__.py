"""What the tools share: the board and its editor, controls, tables, playback and the rules menu."""
