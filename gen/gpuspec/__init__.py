"""The executable specification of an MLIR dialect."""
