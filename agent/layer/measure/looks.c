#include "agent/layer/measure/looks.h"

#include "wire/protocol.h"

static bool is_looked_at(const struct pt_variant_recorder *recorder)
{
    const enum pt_look look = recorder->variant->job->look;
    return look == PT_LOOK_THUMBNAILS ||
           (look == PT_LOOK_IMAGE && pt_recorder_is_at_work(recorder));
}

void pt_look_begin_pass(struct pt_variant_recorder *recorder, const struct pt_step *step)
{
    struct pt_variant *variant = recorder->variant;
    const struct pt_vk_device *device = recorder->queue->device;
    if (pt_recorder_counts_overdraw(recorder))
        recorder->ok &= pt_overdraw_begin(&variant->overdraw, &variant->own_passes, device, step,
                                          recorder->commands);
    else if (is_looked_at(recorder))
        recorder->ok &=
            pt_pass_begin_storing(&variant->own_passes, device, step->entry, recorder->commands);
    else
        pt_entry_play(step->entry, device->vk, recorder->commands);
}

/* The segment's thumbnails share their pixels evenly. */
static uint32_t thumbnail_pixels(const struct pt_segment *segment)
{
    size_t images = 1;
    PT_EACH (known, &segment->works)
        images += known->work.attachments.count + known->stored.count + (known->work.target != 0);
    return (uint32_t)PT_MAX(PT_THUMBNAIL_PIXELS / images, PT_LEAST_THUMBNAIL_PIXELS);
}

static void read_back(struct pt_variant_recorder *recorder, const struct pt_written_image *written,
                      struct pt_stage_image about)
{
    struct pt_variant *variant = recorder->variant;
    const bool is_thumbnail = variant->job->look == PT_LOOK_THUMBNAILS;
    about.work = variant->segment->first_work + (uint32_t)recorder->stage;
    about.layer = variant->job->layer;
    recorder->ok &= PT_ALLOCATED(
        PT_APPEND(&variant->readbacks, (struct pt_readback){recorder->queue, .about = about}));
    if (recorder->ok)
        pt_readback_record(PT_LAST(&variant->readbacks), written,
                           is_thumbnail ? thumbnail_pixels(variant->segment) : 0,
                           recorder->commands);
}

static bool is_wanted(const struct pt_variant *variant, uint32_t place)
{
    return variant->job->look == PT_LOOK_THUMBNAILS
               ? variant->readbacks.count < PT_THUMBNAIL_PIXELS / PT_LEAST_THUMBNAIL_PIXELS
               : place == variant->job->place;
}

void pt_look_after_stage(struct pt_variant_recorder *recorder, const struct pt_log_entry *entry)
{
    const struct pt_variant *variant = recorder->variant;
    pt_written_images images = {0};
    if (!recorder->ok || !is_looked_at(recorder))
        return;
    recorder->ok = PT_ALLOCATED(pt_written_images_list(
        recorder->queue->device, &variant->segment->works.items[recorder->stage], entry, &images));
    struct pt_stage_image about = {.places = (uint32_t)images.count};
    PT_EACH (written, &images)
        about.of_window |= written->image->is_presentable;
    if (pt_recorder_counts_overdraw(recorder)) {
        pt_internal_barrier(recorder->queue->device, recorder->commands);
        read_back(recorder, &variant->overdraw.result, about);
    } else {
        for (; about.place < about.places; about.place++)
            if (is_wanted(variant, about.place))
                read_back(recorder, &images.items[about.place], about);
    }
    PT_VEC_FREE(&images);
}
