"""Reading answers, judging them, and task records."""
