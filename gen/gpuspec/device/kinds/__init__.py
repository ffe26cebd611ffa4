"""One module for each kind of device, with `NEEDS` (in words) and `open_device(target) -> Device`."""
