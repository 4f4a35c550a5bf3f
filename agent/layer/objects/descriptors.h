/* Which descriptors hold attachment or storage images; and the layouts and templates that go with
 * them. A write that runs on into the next binding may linger, which errs towards "read". */
#ifndef PT_LAYER_DESCRIPTORS_H
#define PT_LAYER_DESCRIPTORS_H
#include "agent/layer/objects/objects.h"

struct pt_descriptor {
    uint32_t binding, element;
    VkImage image;
    bool is_storage;
    bool may_run_on; /* it was not the first of its write, so it may lie in a later binding */
    VkImageView view;
};

typedef PT_VEC(struct pt_descriptor) pt_descriptors;

struct pt_update_template {
    VkPipelineBindPoint point;
    uint32_t count;
    VkDescriptorUpdateTemplateEntry entries[];
};

static inline const struct pt_update_template *pt_template_of(const struct pt_keeper *keeper,
                                                              VkDescriptorUpdateTemplate handle)
{
    return pt_kept_description(keeper, PT_KEPT_TEMPLATE, PT_KEY(handle));
}

void pt_descriptors_write(const struct pt_vk_device *device, pt_descriptors *held,
                          const VkWriteDescriptorSet *write);
/* Accepts a NULL template. */
void pt_descriptors_update(const struct pt_vk_device *device, pt_descriptors *held,
                           const struct pt_update_template *how, const void *data);
/* Appends what a set holds now. */
void pt_descriptors_of_set(const struct pt_vk_device *device, VkDescriptorSet handle,
                           pt_descriptors *out);
void pt_descriptor_set_free(void *set);

extern const struct pt_hook pt_descriptor_hooks[];
#endif
