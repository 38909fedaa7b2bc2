"""What runs while nbgrader grades a lesson: in nbgrader itself, and in the kernel."""
