"""Definitions, cases and results to Markdown."""
