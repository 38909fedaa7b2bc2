"""A class tournament. This runs the students' code, with the teacher's own rights."""
