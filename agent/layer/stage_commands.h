/* The commands that draw, and those that are a stage each, as lists for making their hooks. */
#ifndef PT_LAYER_STAGE_COMMANDS_H
#define PT_LAYER_STAGE_COMMANDS_H

/* The shorthands expand into two arguments, so a hook's macro needs one more step in between. A
 * hook that ignores the sizes needs none of the functions that they call. */
#define SPREAD(...) __VA_ARGS__
#define INDIRECT (VkBuffer b, VkDeviceSize at, uint32_t n, uint32_t step), (b, at, n, step)
#define COUNTED                                                                                    \
    (VkBuffer b, VkDeviceSize at, VkBuffer c, VkDeviceSize c_at, uint32_t n, uint32_t step),       \
        (b, at, c, c_at, n, step)
#define THREE (uint32_t x, uint32_t y, uint32_t z), (x, y, z)
#define IMAGES(region)                                                                             \
    (VkImage s, VkImageLayout sl, VkImage d, VkImageLayout dl, uint32_t n, const region *r),       \
        (s, sl, d, dl, n, r)
#define INFO(type) (const type *i), (i)
#define TABLE const VkStridedDeviceAddressRegionKHR

// clang-format off
/* X(command, draws, is mesh, (parameters), (arguments)) */
#define DRAWS(X) \
    X(Draw, 1, false, (uint32_t a, uint32_t b, uint32_t c, uint32_t d), (a, b, c, d)) \
    X(DrawIndexed, 1, false, (uint32_t a, uint32_t b, uint32_t c, int32_t d, uint32_t e), \
      (a, b, c, d, e)) \
    X(DrawIndirect, n, false, INDIRECT) \
    X(DrawIndexedIndirect, n, false, INDIRECT) \
    X(DrawIndirectCount, 1, false, COUNTED) \
    X(DrawIndexedIndirectCount, 1, false, COUNTED) \
    X(DrawIndirectByteCountEXT, 1, false, \
      (uint32_t a, uint32_t b, VkBuffer c, VkDeviceSize d, uint32_t e, uint32_t f), \
      (a, b, c, d, e, f)) \
    X(DrawMultiEXT, checked_draws(n, d, sizeof *a), false, \
      (uint32_t n, const VkMultiDrawInfoEXT *a, uint32_t b, uint32_t c, uint32_t d), \
      (n, a, b, c, d)) \
    X(DrawMultiIndexedEXT, checked_draws(n, d, sizeof *a), false, \
      (uint32_t n, const VkMultiDrawIndexedInfoEXT *a, uint32_t b, uint32_t c, uint32_t d, \
       const int32_t *e), (n, a, b, c, d, e)) \
    X(DrawMeshTasksEXT, 1, true, THREE) \
    X(DrawMeshTasksIndirectEXT, n, true, INDIRECT) \
    X(DrawMeshTasksIndirectCountEXT, 1, true, COUNTED) \
    X(DrawMeshTasksNV, 1, true, (uint32_t a, uint32_t b), (a, b)) \
    X(DrawMeshTasksIndirectNV, n, true, INDIRECT) \
    X(DrawMeshTasksIndirectCountNV, 1, true, COUNTED)

/* X(command, kind, size, (parameters), (arguments)); an image's size is its first region's. */
#define STAGES(X) \
    X(Dispatch, COMPUTE, groups(x, y, z), THREE) \
    X(DispatchBase, COMPUTE, groups(x, y, z), \
      (uint32_t a, uint32_t b, uint32_t c, uint32_t x, uint32_t y, uint32_t z), (a, b, c, x, y, z)) \
    X(DispatchIndirect, COMPUTE, UNKNOWN, (VkBuffer b, VkDeviceSize at), (b, at)) \
    X(CopyBuffer, TRANSFER, all_bytes(&r->size, n, sizeof *r), \
      (VkBuffer s, VkBuffer d, uint32_t n, const VkBufferCopy *r), (s, d, n, r)) \
    X(CopyBuffer2, TRANSFER, all_bytes(&i->pRegions->size, i->regionCount, sizeof *i->pRegions), \
      INFO(VkCopyBufferInfo2)) \
    X(CopyImage, TRANSFER, MOVING(s, d, sized(r->extent)), IMAGES(VkImageCopy)) \
    X(CopyImage2, TRANSFER, BOTH(sized(i->pRegions->extent)), INFO(VkCopyImageInfo2)) \
    X(ResolveImage, TRANSFER, MOVING(s, d, sized(r->extent)), IMAGES(VkImageResolve)) \
    X(ResolveImage2, TRANSFER, BOTH(sized(i->pRegions->extent)), INFO(VkResolveImageInfo2)) \
    X(BlitImage, TRANSFER, MOVING(s, d, between(r->dstOffsets)), \
      (VkImage s, VkImageLayout sl, VkImage d, VkImageLayout dl, uint32_t n, const VkImageBlit *r, \
       VkFilter f), (s, sl, d, dl, n, r, f)) \
    X(BlitImage2, TRANSFER, BOTH(between(i->pRegions->dstOffsets)), INFO(VkBlitImageInfo2)) \
    X(CopyBufferToImage, TRANSFER, MOVING(VK_NULL_HANDLE, d, sized(r->imageExtent)), \
      (VkBuffer s, VkImage d, VkImageLayout dl, uint32_t n, const VkBufferImageCopy *r), \
      (s, d, dl, n, r)) \
    X(CopyBufferToImage2, TRANSFER, \
      MOVING(VK_NULL_HANDLE, i->dstImage, sized(i->pRegions->imageExtent)), \
      INFO(VkCopyBufferToImageInfo2)) \
    X(CopyImageToBuffer, TRANSFER, MOVING(s, VK_NULL_HANDLE, sized(r->imageExtent)), \
      (VkImage s, VkImageLayout sl, VkBuffer d, uint32_t n, const VkBufferImageCopy *r), \
      (s, sl, d, n, r)) \
    X(CopyImageToBuffer2, TRANSFER, \
      MOVING(i->srcImage, VK_NULL_HANDLE, sized(i->pRegions->imageExtent)), \
      INFO(VkCopyImageToBufferInfo2)) \
    X(UpdateBuffer, TRANSFER, bytes(size), \
      (VkBuffer d, VkDeviceSize at, VkDeviceSize size, const void *data), (d, at, size, data)) \
    X(FillBuffer, TRANSFER, bytes(size), \
      (VkBuffer d, VkDeviceSize at, VkDeviceSize size, uint32_t data), (d, at, size, data)) \
    X(ClearColorImage, TRANSFER, clearing(recording, d, r), \
      (VkImage d, VkImageLayout dl, const VkClearColorValue *v, uint32_t n, \
       const VkImageSubresourceRange *r), (d, dl, v, n, r)) \
    X(ClearDepthStencilImage, TRANSFER, clearing(recording, d, r), \
      (VkImage d, VkImageLayout dl, const VkClearDepthStencilValue *v, uint32_t n, \
       const VkImageSubresourceRange *r), (d, dl, v, n, r)) \
    X(TraceRaysKHR, RAYS, groups(x, y, z), \
      (TABLE *a, TABLE *b, TABLE *c, TABLE *d, uint32_t x, uint32_t y, uint32_t z), \
      (a, b, c, d, x, y, z)) \
    X(TraceRaysIndirectKHR, RAYS, UNKNOWN, \
      (TABLE *a, TABLE *b, TABLE *c, TABLE *d, VkDeviceAddress e), (a, b, c, d, e)) \
    X(TraceRaysIndirect2KHR, RAYS, UNKNOWN, (VkDeviceAddress a), (a)) \
    X(BuildAccelerationStructuresKHR, OTHER, UNKNOWN, \
      (uint32_t n, const VkAccelerationStructureBuildGeometryInfoKHR *a, \
       const VkAccelerationStructureBuildRangeInfoKHR *const *b), (n, a, b)) \
    X(CopyAccelerationStructureKHR, OTHER, UNKNOWN, INFO(VkCopyAccelerationStructureInfoKHR))
// clang-format on
#endif
