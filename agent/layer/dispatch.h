/* The commands of the next layer down. X(name) drops the "vk"; an extension's spelling of a core
 * command shares the core one's entry. */
#ifndef PT_LAYER_DISPATCH_H
#define PT_LAYER_DISPATCH_H
#include <vulkan/vulkan_core.h>

// clang-format off
#define PT_INSTANCE_COMMANDS(X) \
    X(DestroyInstance) X(EnumerateDeviceExtensionProperties) X(GetPhysicalDeviceProperties) \
    X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceFeatures) X(GetPhysicalDeviceFeatures2) \
    X(GetPhysicalDeviceQueueFamilyProperties) X(GetPhysicalDeviceMemoryProperties) \
    X(EnumeratePhysicalDevices) X(EnumeratePhysicalDeviceGroups) X(DestroySurfaceKHR) \
    X(GetPhysicalDeviceSurfaceSupportKHR) X(GetPhysicalDeviceSurfaceCapabilitiesKHR) \
    X(GetPhysicalDeviceSurfaceCapabilities2KHR) X(GetPhysicalDeviceSurfaceFormatsKHR) \
    X(GetPhysicalDeviceSurfaceFormats2KHR) X(GetPhysicalDeviceSurfacePresentModesKHR) \
    X(GetPhysicalDevicePresentRectanglesKHR) X(GetPhysicalDeviceImageFormatProperties) \
    X(EnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR) \
    X(GetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR)

#define PT_DEVICE_COMMANDS(X) \
    X(DestroyDevice) X(GetDeviceQueue) X(DeviceWaitIdle) X(QueueWaitIdle) X(QueueSubmit) \
    X(QueueSubmit2) X(QueueBindSparse) X(QueuePresentKHR) \
    X(CreateSwapchainKHR) X(DestroySwapchainKHR) X(GetSwapchainImagesKHR) X(AcquireNextImageKHR) \
    X(AcquireNextImage2KHR) X(WaitForPresentKHR) X(GetSwapchainStatusKHR) X(SetHdrMetadataEXT) \
    X(GetRefreshCycleDurationGOOGLE) X(GetPastPresentationTimingGOOGLE) \
    X(GetDeviceGroupSurfacePresentModesKHR) X(SetDebugUtilsObjectNameEXT) \
    X(AllocateMemory) X(FreeMemory) X(MapMemory) X(CreateBuffer) X(DestroyBuffer) \
    X(GetBufferMemoryRequirements) X(BindBufferMemory) X(CreateImage) X(DestroyImage) \
    X(GetImageMemoryRequirements) X(BindImageMemory) X(CreateImageView) X(DestroyImageView) \
    X(UnmapMemory) X(FlushMappedMemoryRanges) X(InvalidateMappedMemoryRanges) \
    X(GetCalibratedTimestampsEXT) \
    X(BindBufferMemory2) X(BindImageMemory2) \
    X(CreateFramebuffer) X(DestroyFramebuffer) X(CreateRenderPass) X(CreateRenderPass2) \
    X(DestroyRenderPass) X(CreateShaderModule) X(DestroyShaderModule) X(CreatePipelineLayout) \
    X(DestroyPipelineLayout) X(CreateComputePipelines) X(CreateGraphicsPipelines) \
    X(DestroyPipeline) X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) \
    X(CreateDescriptorPool) X(DestroyDescriptorPool) X(AllocateDescriptorSets) \
    X(UpdateDescriptorSets) X(CreateDescriptorUpdateTemplate) X(UpdateDescriptorSetWithTemplate) \
    X(CmdPushDescriptorSetKHR) X(CmdPushDescriptorSetWithTemplateKHR) \
    X(CmdBindDescriptorBuffersEXT) X(CmdSetScissor) X(CmdSetScissorWithCount) \
    X(CmdClearAttachments) \
    X(CreateSemaphore) X(DestroySemaphore) X(SignalSemaphore) X(WaitSemaphores) \
    X(GetSemaphoreCounterValue) X(WaitForFences) X(GetFenceStatus) X(GetEventStatus) X(SetEvent) \
    X(CreateQueryPool) X(DestroyQueryPool) X(ResetQueryPool) X(GetQueryPoolResults) \
    X(AcquireProfilingLockKHR) X(ReleaseProfilingLockKHR) \
    X(CreateCommandPool) X(DestroyCommandPool) X(ResetCommandPool) X(AllocateCommandBuffers) \
    X(FreeCommandBuffers) X(BeginCommandBuffer) X(EndCommandBuffer) X(ResetCommandBuffer) \
    X(CmdExecuteCommands) X(CmdBindPipeline) X(CmdBindDescriptorSets) \
    X(CmdBeginRenderPass) X(CmdBeginRenderPass2) X(CmdNextSubpass) X(CmdNextSubpass2) \
    X(CmdEndRenderPass) X(CmdEndRenderPass2) X(CmdBeginRendering) X(CmdEndRendering) \
    X(CmdPipelineBarrier) X(CmdPipelineBarrier2) X(CmdSetEvent) X(CmdSetEvent2) X(CmdResetEvent) \
    X(CmdResetEvent2) X(CmdWaitEvents) X(CmdWaitEvents2) \
    X(CmdBeginQuery) X(CmdEndQuery) X(CmdBeginQueryIndexedEXT) X(CmdEndQueryIndexedEXT) \
    X(CmdResetQueryPool) X(CmdWriteTimestamp) X(CmdWriteTimestamp2) X(CmdCopyQueryPoolResults) \
    X(CmdWriteAccelerationStructuresPropertiesKHR) \
    X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT) X(CmdDebugMarkerBeginEXT) \
    X(CmdDebugMarkerEndEXT) X(QueueBeginDebugUtilsLabelEXT) X(QueueEndDebugUtilsLabelEXT) \
    X(CmdDraw) X(CmdDrawIndexed) X(CmdDrawIndirect) X(CmdDrawIndexedIndirect) \
    X(CmdDrawIndirectCount) X(CmdDrawIndexedIndirectCount) X(CmdDrawIndirectByteCountEXT) \
    X(CmdDrawMultiEXT) X(CmdDrawMultiIndexedEXT) X(CmdDrawMeshTasksEXT) \
    X(CmdDrawMeshTasksIndirectEXT) X(CmdDrawMeshTasksIndirectCountEXT) X(CmdDrawMeshTasksNV) \
    X(CmdDrawMeshTasksIndirectNV) X(CmdDrawMeshTasksIndirectCountNV) \
    X(CmdDispatch) X(CmdDispatchIndirect) X(CmdDispatchBase) \
    X(CmdCopyBuffer) X(CmdCopyBuffer2) X(CmdCopyImage) X(CmdCopyImage2) X(CmdBlitImage) \
    X(CmdBlitImage2) X(CmdCopyBufferToImage) X(CmdCopyBufferToImage2) X(CmdCopyImageToBuffer) \
    X(CmdCopyImageToBuffer2) X(CmdResolveImage) X(CmdResolveImage2) X(CmdUpdateBuffer) \
    X(CmdFillBuffer) X(CmdClearColorImage) X(CmdClearDepthStencilImage) \
    X(CmdTraceRaysKHR) X(CmdTraceRaysIndirectKHR) X(CmdTraceRaysIndirect2KHR) \
    X(CmdBuildAccelerationStructuresKHR) X(CmdCopyAccelerationStructureKHR)
// clang-format on

#define PT_COMMAND_MEMBER(name) PFN_vk##name name;

struct pt_instance_commands {
    PT_INSTANCE_COMMANDS(PT_COMMAND_MEMBER)
};

struct pt_device_commands {
    PT_DEVICE_COMMANDS(PT_COMMAND_MEMBER)
};

/* A command that the layer takes over, under its name and the extensions' spellings of it. */
struct pt_hook {
    const char *name;
    PFN_vkVoidFunction function;
};

/* The function has the command's name without "vk". The unused branch checks its signature. */
#define PT_HOOK(name)                                                                              \
    {                                                                                              \
        "vk" #name, (PFN_vkVoidFunction)(1 ? (name) : (PFN_vk##name)NULL)                          \
    }

/* Each list ends with an entry without a name. These apply in any process: */
extern const struct pt_hook pt_instance_hooks[], pt_device_hooks[], pt_surface_hooks[],
    pt_swapchain_hooks[], pt_one_gpu_hooks[];
/* These only inside the app that is being captured: */
extern const struct pt_hook pt_capture_hooks[], pt_hiding_hooks[], pt_trigger_hooks[];
/* These over them, while it is followed: */
extern const struct pt_hook pt_live_buffer_hooks[], pt_live_call_hooks[], pt_live_command_hooks[],
    pt_live_submit_hooks[], pt_live_window_hooks[];
/* These only in a replay: */
extern const struct pt_hook pt_object_hooks[], pt_copyable_hooks[], pt_render_pass_hooks[],
    pt_recording_hooks[], pt_pass_hooks[], pt_work_hooks[], pt_barrier_hooks[], pt_query_hooks[],
    pt_label_hooks[], pt_submit_hooks[], pt_wait_hooks[], pt_shader_hooks[], pt_pipeline_hooks[],
    pt_experiment_hooks[], pt_read_hooks[];

/* NULL if the list has none for that command. */
PFN_vkVoidFunction pt_hook_in(const struct pt_hook *list, const char *name);

/* What a command's name gains as part of an extension, then "". Drivers answer to the extension's
 * spelling only if it is enabled, so it is the one to try first. */
extern const char *const pt_command_suffixes[4];
#endif
