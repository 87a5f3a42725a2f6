"""The lessons as files: the student's copy, the teacher's, and assignments for nbgrader."""
