"""Drift against TableGen, and base against head."""
