"""Faults planted between the suite and the compiler, to measure what the suite catches.

- Locations tell whose code an op is. On a route only what comes from a defined op is changed, and not the
  context's loads and stores. For a pass or a transform script, everything new in its output is.
- A change whose IR does not verify is not planted, since any run would catch it.
- Each case first takes the same path with nothing changed, so reprinting never makes a catch.
- A fault that is listed as equivalent is tried on only its 40 likeliest cases.
"""
