"""Definitions to cases, and a case to the text of a lit test."""
