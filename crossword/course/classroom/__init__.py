"""For teachers: the editions of the lessons, marking, and the files that students hand in."""
