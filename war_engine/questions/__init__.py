"""A folder for each question: its job, its words, its charts and its answers."""
