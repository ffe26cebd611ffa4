"""What runs on a device runner. It imports NumPy, device bindings and nothing else of gpuspec."""
