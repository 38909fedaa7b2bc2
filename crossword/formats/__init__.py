"""Reading and writing positions and games: grids, CGP and GCG."""
