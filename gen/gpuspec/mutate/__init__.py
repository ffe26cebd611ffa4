"""Faults planted between the suite and the compiler, to measure what the suite catches."""
