"""Compilers and the other programs that a test calls."""
