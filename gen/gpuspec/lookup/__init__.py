"""Answers to a reader's questions, from the cases, the backend files and result files."""
