"""Runs what the guides show. docs/manual/guides.md says how a page is read."""
