"""Runs one SPIR-V compute shader for each case. Kernel argument i is set 0, binding i."""

import os
import tempfile

from ...driver import Device, DeviceMissing, Target

NEEDS = "the Python package vulkan, the Vulkan loader (libvulkan.so.1) and a Vulkan 1.3 driver"
COMPILES_AHEAD = True


def open_device(target: Target) -> Device:
    import vulkan as vk

    from .device import VulkanDevice

    # Mesa crashes without this folder, and when two processes both make the one that it falls back on.
    if not os.access(os.environ.get("XDG_RUNTIME_DIR", ""), os.W_OK):
        os.environ["XDG_RUNTIME_DIR"] = tempfile.gettempdir()
    try:
        return VulkanDevice()
    except vk.VkError as error:
        raise DeviceMissing(f"the Vulkan loader found no working driver ({type(error).__name__})") from error
