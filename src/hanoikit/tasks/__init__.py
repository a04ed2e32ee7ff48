"""Making tasks, reading files of records, and grading in bulk."""
