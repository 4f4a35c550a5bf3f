#ifndef PT_LAYER_FORMATS_H
#define PT_LAYER_FORMATS_H
#include <vulkan/vulkan_core.h>

/* Without "VK_FORMAT_". */
const char *pt_format_name(VkFormat format);
VkImageAspectFlags pt_format_aspects(VkFormat format);
#endif
