"""Chooses a physical device, finds out what it can do and turns all of that on."""

from collections.abc import Iterator
from typing import Any

import vulkan as vk

from ...driver import DeviceMissing

_VERSION = vk.VK_MAKE_VERSION(1, 3, 0)
_MATRIX, _ROTATE = "VK_KHR_cooperative_matrix", "VK_KHR_shader_subgroup_rotate"
# The sType of each extension's feature structure. The bindings' header predates some of them.
_EXTENSIONS = {
    _MATRIX: 1000506000,
    _ROTATE: 1000416000,
    "VK_EXT_shader_atomic_float": 1000260000,
    "VK_EXT_shader_atomic_float2": 1000273000,
    "VK_EXT_shader_replicated_composites": 1000564000,
    "VK_KHR_shader_bfloat16": 1000141000,
    "VK_KHR_shader_expect_assume": 1000544000,
    "VK_KHR_shader_float_controls2": 1000528000,
    "VK_KHR_shader_maximal_reconvergence": 1000434000,
    "VK_KHR_shader_subgroup_uniform_control_flow": 1000323000,
    "VK_KHR_workgroup_memory_explicit_layout": 1000336000,
}
_SUBGROUP_OPS = (
    vk.VK_SUBGROUP_FEATURE_BASIC_BIT
    | vk.VK_SUBGROUP_FEATURE_ARITHMETIC_BIT
    | vk.VK_SUBGROUP_FEATURE_BALLOT_BIT
    | vk.VK_SUBGROUP_FEATURE_SHUFFLE_BIT
    | vk.VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT
)
# VkComponentTypeKHR, spelt as MLIR spells the elements of a matrix.
_COMPONENTS = dict(enumerate(["f16", "f32", "f64", "si8", "i16", "i32", "i64", "ui8"])) | {1000141000: "bf16"}


class _ExtensionFeatures:
    """Any feature structure: a header, then one VkBool32 for each feature."""

    def __init__(self, structure_type: int) -> None:
        self._words = vk.ffi.new("uint32_t[32]", [structure_type])
        self.header = vk.ffi.cast("VkBaseOutStructure*", self._words)[0]
        self.flags = self._words + vk.ffi.sizeof("VkBaseOutStructure") // 4


def _chain(first: Any, *rest: Any) -> Any:
    for structure, following in zip((first, *rest), rest, strict=False):
        structure.pNext = vk.ffi.cast("void*", vk.ffi.addressof(following))
    return vk.ffi.addressof(first)


class Adapter:
    def __init__(self) -> None:
        application = vk.VkApplicationInfo(pApplicationName="gpuspec", apiVersion=_VERSION)
        self._instance = vk.vkCreateInstance(vk.VkInstanceCreateInfo(pApplicationInfo=application), None)
        self.handle = self._choose()
        self._read_properties()
        self._read_features()

    def _choose(self) -> Any:
        devices = [
            (d, vk.vkGetPhysicalDeviceProperties(d)) for d in vk.vkEnumeratePhysicalDevices(self._instance)
        ]
        usable = [(device, facts) for device, facts in devices if facts.apiVersion >= _VERSION]
        if not usable:
            raise DeviceMissing(f"none of the {len(devices)} Vulkan devices supports Vulkan 1.3")
        return min(usable, key=lambda pair: pair[1].deviceType != vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)[0]

    def _read_properties(self) -> None:
        core = vk.VkPhysicalDeviceProperties2()
        self.subgroups = vk.VkPhysicalDeviceVulkan11Properties()
        driver = vk.VkPhysicalDeviceVulkan12Properties()
        self.size_control = vk.VkPhysicalDeviceVulkan13Properties()
        vk.lib.vkGetPhysicalDeviceProperties2(
            self.handle, _chain(core, self.subgroups, driver, self.size_control)
        )
        self._core = core
        self.limits = core.properties.limits
        self.name: str = vk.ffi.string(core.properties.deviceName).decode()
        self.driver = b" ".join(map(vk.ffi.string, (driver.driverName, driver.driverInfo))).decode()

    def _read_features(self) -> None:
        offered = {e.extensionName for e in vk.vkEnumerateDeviceExtensionProperties(self.handle, None)}
        self._extensions = {name: _ExtensionFeatures(s) for name, s in _EXTENSIONS.items() if name in offered}
        self._v10 = vk.VkPhysicalDeviceFeatures2()
        self._v11 = vk.VkPhysicalDeviceVulkan11Features()
        self._v12 = vk.VkPhysicalDeviceVulkan12Features()
        self._v13 = vk.VkPhysicalDeviceVulkan13Features()
        headers = (extension.header for extension in self._extensions.values())
        vk.lib.vkGetPhysicalDeviceFeatures2(
            self.handle, _chain(self._v10, self._v11, self._v12, self._v13, *headers)
        )
        # Robust access would hide the stray writes that guard zones are there to catch.
        self._v10.features.robustBufferAccess = False
        if matrix := self._extensions.get(_MATRIX):
            matrix.flags[1] = False

    def create_device(self) -> tuple[Any, int]:
        """A device with every feature on, and the family of its one queue."""
        families = vk.vkGetPhysicalDeviceQueueFamilyProperties(self.handle)
        family = next(i for i, f in enumerate(families) if f.queueFlags & vk.VK_QUEUE_COMPUTE_BIT)
        queue = vk.VkDeviceQueueCreateInfo(queueFamilyIndex=family, pQueuePriorities=[1.0])
        info = vk.VkDeviceCreateInfo(
            pNext=self._v10, pQueueCreateInfos=[queue], ppEnabledExtensionNames=list(self._extensions)
        )
        return vk.vkCreateDevice(self.handle, info, None), family

    def memory_type(self, allowed: int) -> int:
        """Memory that the host can map, and cached if possible, since every case is read back."""
        memory = vk.vkGetPhysicalDeviceMemoryProperties(self.handle)
        flags = [memory.memoryTypes[i].propertyFlags for i in range(memory.memoryTypeCount)]
        mappable = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
        usable = (i for i, f in enumerate(flags) if allowed >> i & 1 and f & mappable == mappable)
        return min(usable, key=lambda i: not flags[i] & vk.VK_MEMORY_PROPERTY_HOST_CACHED_BIT)

    def features(self) -> set[str]:
        core, operations = self._v10.features, self.subgroups.subgroupSupportedOperations
        wide = self._v12.shaderSubgroupExtendedTypes
        has = {
            "i8": wide and self._v12.shaderInt8 and self._v12.storageBuffer8BitAccess,
            "i16": wide and core.shaderInt16 and self._v11.storageBuffer16BitAccess,
            "i64": wide and core.shaderInt64,
            "f16": wide and self._v12.shaderFloat16 and self._v11.storageBuffer16BitAccess,
            "f64": core.shaderFloat64,
            "subgroup": operations & _SUBGROUP_OPS == _SUBGROUP_OPS,
            "clustered": operations & vk.VK_SUBGROUP_FEATURE_CLUSTERED_BIT,
            "rotate": self._has(_ROTATE),
        }
        shapes = set(self._matrix_shapes()) if self._has(_MATRIX) else set()
        return {name for name, present in has.items() if present} | shapes | ({"mma"} if shapes else set())

    def _has(self, extension: str) -> bool:
        return extension in self._extensions and bool(self._extensions[extension].flags[0])

    def _matrix_shapes(self) -> Iterator[str]:
        name = "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR"
        query = vk.ffi.cast(f"PFN_{name}", vk.lib.vkGetInstanceProcAddr(self._instance, name.encode()))
        count = vk.ffi.new("uint32_t*")
        query(self.handle, count, vk.ffi.NULL)
        blank = {"sType": vk.VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR}
        shapes = vk.ffi.new("VkCooperativeMatrixPropertiesKHR[]", [blank] * count[0])
        query(self.handle, count, shapes)
        for s in shapes:
            plain = s.scope == vk.VK_SCOPE_SUBGROUP_KHR and not s.saturatingAccumulation
            if (
                plain
                and (s.AType, s.CType) == (s.BType, s.ResultType)
                and {s.AType, s.CType} <= set(_COMPONENTS)
            ):
                yield f"mma:{s.MSize}x{s.NSize}x{s.KSize}:{_COMPONENTS[s.AType]}:{_COMPONENTS[s.CType]}"
