"""One pipeline and one dispatch for each case, over a buffer that stays mapped."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

import numpy as np
import vulkan as vk

from ...arena import Arena
from ...driver import RunFailed
from ...job import Array, Job, Launch
from .adapter import Adapter

_STORAGE = vk.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
_COMPUTE = vk.VK_SHADER_STAGE_COMPUTE_BIT
_FULL_SUBGROUPS = 2  # VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT, which the bindings lack
_LEAST_MEMORY = 1 << 20


class VulkanDevice:
    def __init__(self) -> None:
        self._adapter = adapter = Adapter()
        self.name, self.driver, self.features = adapter.name, adapter.driver, adapter.features()
        self.subgroup_size: int = adapter.subgroups.subgroupSize
        self._device, family = adapter.create_device()
        self._queue = vk.vkGetDeviceQueue(self._device, family, 0)
        reset = vk.VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT
        pool = self._create("CommandPool", flags=reset, queueFamilyIndex=family)
        info = vk.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=1)
        self._command_buffers = vk.vkAllocateCommandBuffers(self._device, info)
        self._layout = cache(self._create_layout)
        self._memory = cache(self._create_memory)
        self._ready: dict[tuple[bytes, Launch], Any] = {}
        """Cases that differ only in their data share a shader. Those compiled ahead are all kept."""
        self._latest = ExitStack()
        """Drops the one shader that was compiled in its turn."""

    def prepare(self, jobs: Sequence[Job]) -> None:
        """Compile ahead, on threads. A shader that is refused here is compiled again in its turn."""

        def compile_ahead(code: bytes, launch: Launch, layout: Any) -> None:
            with suppress(vk.VkError, KeyError, RunFailed), ExitStack() as cleanup:
                self._check_limits(launch)
                self._ready[code, launch] = self._compile(code, launch, layout, cleanup)
                cleanup.pop_all()

        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
            for code, launch in dict.fromkeys((job.code, job.launch) for job in jobs if job.launch):
                threads.submit(compile_ahead, code, launch, self._layout(len(launch.arguments))[0])

    def execute(self, job: Job, arena: Arena) -> None:
        assert job.launch, "a Vulkan device runs no host code"
        self._check_limits(job.launch)
        size = arena.bytes.size
        buffer, mapped = self._memory(max(_LEAST_MEMORY, 1 << size.bit_length()))
        mapped[:size] = arena.bytes
        layout, descriptors = self._layout(len(job.launch.arguments))
        self._bind(descriptors, buffer, [arena.spans[index] for index in job.launch.arguments])
        pipeline = self._pipeline(job.code, job.launch, layout)
        try:
            self._dispatch(pipeline, layout, descriptors, job.launch.grid)
        except (vk.VkError, KeyError) as error:
            raise RunFailed(f"the dispatch failed: {_name(error)}", poisoned=True) from error
        arena.bytes[:] = mapped[:size]

    def _pipeline(self, code: bytes, launch: Launch, layout: Any) -> Any:
        if (code, launch) not in self._ready:
            self._latest.close()
            try:
                self._ready[code, launch] = self._compile(code, launch, layout, self._latest)
            except (vk.VkError, KeyError) as error:
                raise RunFailed(f"the driver refused the shader: {_name(error)}") from error
            self._latest.callback(self._ready.pop, (code, launch))
        return self._ready[code, launch]

    def _check_limits(self, launch: Launch) -> None:
        """A driver checks none of this, and may do anything with a launch past its limits."""
        limits = self._adapter.limits
        most = (*limits.maxComputeWorkGroupCount, *limits.maxComputeWorkGroupSize)
        too_large = any(size > limit for size, limit in zip(launch.grid + launch.block, most, strict=True))
        if too_large or math.prod(launch.block) > limits.maxComputeWorkGroupInvocations:
            raise RunFailed(
                f"a grid of {launch.grid} with blocks of {launch.block} is past the device's limits"
            )

    def _create(self, what: str, **fields: Any) -> Any:
        return getattr(vk, f"vkCreate{what}")(
            self._device, getattr(vk, f"Vk{what}CreateInfo")(**fields), None
        )

    def _create_memory(self, size: int) -> tuple[Any, Array]:
        buffer = self._create("Buffer", size=size, usage=vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT)
        needs = vk.vkGetBufferMemoryRequirements(self._device, buffer)
        index = self._adapter.memory_type(needs.memoryTypeBits)
        info = vk.VkMemoryAllocateInfo(allocationSize=needs.size, memoryTypeIndex=index)
        memory = vk.vkAllocateMemory(self._device, info, None)
        vk.vkBindBufferMemory(self._device, buffer, memory, 0)
        return buffer, np.frombuffer(vk.vkMapMemory(self._device, memory, 0, size, 0), np.uint8)

    def _create_layout(self, arguments: int) -> tuple[Any, Any]:
        """A pipeline layout for so many arguments, and an array of one descriptor set to match."""
        count = max(arguments, 1)
        bindings = [vk.VkDescriptorSetLayoutBinding(i, _STORAGE, 1, _COMPUTE) for i in range(count)]
        layouts = [self._create("DescriptorSetLayout", pBindings=bindings)]
        pool = self._create(
            "DescriptorPool", maxSets=1, pPoolSizes=[vk.VkDescriptorPoolSize(_STORAGE, count)]
        )
        info = vk.VkDescriptorSetAllocateInfo(descriptorPool=pool, pSetLayouts=layouts)
        return self._create("PipelineLayout", pSetLayouts=layouts), vk.vkAllocateDescriptorSets(
            self._device, info
        )

    def _bind(self, descriptors: Any, buffer: Any, spans: list[tuple[int, int]]) -> None:
        if spans:
            ranges = vk.ffi.new("VkDescriptorBufferInfo[]", [(buffer, *span) for span in spans])
            write = vk.VkWriteDescriptorSet(
                dstSet=descriptors[0], descriptorCount=len(spans), descriptorType=_STORAGE, pBufferInfo=ranges
            )
            vk.vkUpdateDescriptorSets(self._device, 1, [write], 0, None)

    def _compile(self, code: bytes, launch: Launch, layout: Any, cleanup: ExitStack) -> Any:
        module = self._create("ShaderModule", codeSize=len(code), pCode=code)
        cleanup.callback(vk.vkDestroyShaderModule, self._device, module, None)
        size = vk.VkPipelineShaderStageRequiredSubgroupSizeCreateInfo(requiredSubgroupSize=self.subgroup_size)
        can_fix_size = self._adapter.size_control.requiredSubgroupSizeStages & _COMPUTE
        can_be_full = launch.block[0] % self.subgroup_size == 0
        stage = vk.VkPipelineShaderStageCreateInfo(
            pNext=size if can_fix_size else None,
            flags=_FULL_SUBGROUPS if can_be_full else 0,
            stage=_COMPUTE,
            module=module,
            pName=launch.kernel,
        )
        info = vk.VkComputePipelineCreateInfo(stage=stage, layout=layout)
        pipeline = vk.vkCreateComputePipelines(self._device, vk.VK_NULL_HANDLE, 1, [info], None)[0]
        cleanup.callback(vk.vkDestroyPipeline, self._device, pipeline, None)
        return pipeline

    def _dispatch(self, pipeline: Any, layout: Any, descriptors: Any, grid: tuple[int, int, int]) -> None:
        commands, point = self._command_buffers[0], vk.VK_PIPELINE_BIND_POINT_COMPUTE
        vk.vkBeginCommandBuffer(commands, vk.VkCommandBufferBeginInfo())
        vk.vkCmdBindPipeline(commands, point, pipeline)
        vk.vkCmdBindDescriptorSets(commands, point, layout, 0, 1, descriptors, 0, None)
        vk.vkCmdDispatch(commands, *grid)
        visible = vk.VkMemoryBarrier(
            srcAccessMask=vk.VK_ACCESS_SHADER_WRITE_BIT, dstAccessMask=vk.VK_ACCESS_HOST_READ_BIT
        )
        stages = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, vk.VK_PIPELINE_STAGE_HOST_BIT
        vk.vkCmdPipelineBarrier(commands, *stages, 0, 1, [visible], 0, None, 0, None)
        vk.vkEndCommandBuffer(commands)
        submission = vk.VkSubmitInfo(pCommandBuffers=[commands])
        vk.vkQueueSubmit(self._queue, 1, [submission], vk.VK_NULL_HANDLE)
        vk.vkQueueWaitIdle(self._queue)


def _name(error: Exception) -> str:
    """The bindings raise KeyError for a VkResult that they have no class for."""
    return f"VkResult {error}" if isinstance(error, KeyError) else type(error).__name__
