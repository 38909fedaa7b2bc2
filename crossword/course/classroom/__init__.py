"""For teachers: editions of the lessons, submissions, marking and the class tournament."""
