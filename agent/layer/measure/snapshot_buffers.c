#include "agent/layer/measure/snapshot_buffers.h"

#include "base/clock.h"

enum {
    WORD = 4,
    ALIGNMENT = 64,
    MOST_BYTES = (1 << 30) - (1 << 20), /* under the least limit for one allocation */
    MOST_REGIONS = 65536,
    LEAST_WATCH_MS = 10,
    MOST_WATCH_MS = 50,
    DOUBTFUL_WATCH_MS = 150,
};

/* When a word of shared memory has changed. */
enum {
    IN_FIRST = 1,
    IN_SECOND = 2,
    IN_BOTH = IN_FIRST | IN_SECOND,
    BY_HOST = 4,
};

struct marks {
    uint8_t *words;      /* NULL unless it is shared, and has changed */
    uint8_t *last_bytes; /* as the second execution left them */
    bool host_writes;
};

static bool is_target(const struct pt_buffer *buffer, const struct pt_state_restore *changes)
{
    PT_EACH (named, &changes->buffers)
        if (*named == buffer->handle)
            return true;
    return buffer->by_shaders || changes->has_unknown_writes;
}

static bool keep(struct pt_snapshot *snapshot, const struct pt_buffer *buffer)
{
    const struct pt_memory *memory = pt_binding_memory(snapshot->queue->device, &buffer->binding);
    const VkDeviceSize room = (buffer->size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (buffer->is_sparse || (memory && !buffer->can_copy)) {
        snapshot->incomplete_because = "the frame may write a buffer that cannot be copied";
    } else if (memory && (room > snapshot->budget || snapshot->buffer_bytes + room > MOST_BYTES)) {
        snapshot->incomplete_because = PT_SNAPSHOT_NO_MEMORY;
    } else if (memory) {
        if (!PT_APPEND(&snapshot->buffers,
                       (struct pt_kept_buffer){buffer->handle, buffer->size, snapshot->buffer_bytes,
                                               memory->is_shared, .scope = PT_RESTORE_ALL}))
            return false;
        snapshot->buffer_bytes += room;
        snapshot->budget -= room;
        return memory->is_shared ||
               PT_APPEND(&PT_LAST(&snapshot->buffers)->regions,
                         (VkBufferCopy){PT_LAST(&snapshot->buffers)->at, 0, buffer->size});
    }
    return true;
}

static bool make_copy(const struct pt_snapshot *snapshot, struct pt_host_buffer *out)
{
    return pt_host_buffer_create(
        snapshot->queue->device, snapshot->buffer_bytes,
        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, out);
}

bool pt_snapshot_plan_buffers(struct pt_snapshot *snapshot, const struct pt_state_restore *changes)
{
    const struct pt_handle_table *buffers = &snapshot->queue->device->objects->buffers;
    struct pt_table_cursor cursor = {0};
    for (const struct pt_buffer *buffer; (buffer = pt_table_next(buffers, &cursor));)
        if (is_target(buffer, changes) && !PT_ALLOCATED(keep(snapshot, buffer)))
            return false;
    if (snapshot->buffers.count && !(make_copy(snapshot, &snapshot->copies[PT_BEFORE]) &&
                                     make_copy(snapshot, &snapshot->copies[PT_AFTER]))) {
        pt_failure_take();
        pt_snapshot_free_buffers(snapshot);
        snapshot->incomplete_because = PT_SNAPSHOT_NO_MEMORY;
    }
    return true;
}

void pt_snapshot_read_buffers(const struct pt_snapshot *snapshot, const struct pt_host_buffer *to,
                              VkCommandBuffer commands)
{
    const struct pt_vk_device *device = snapshot->queue->device;
    PT_EACH (kept, &snapshot->buffers)
        device->vk->CmdCopyBuffer(commands, kept->handle, to->handle, 1,
                                  &(VkBufferCopy){0, kept->at, kept->size});
    pt_internal_barrier_to_host(device, commands);
}

static bool read_now(const struct pt_snapshot *snapshot, const struct pt_host_buffer *to)
{
    VkCommandBuffer commands = pt_internal_begin(snapshot->queue);
    if (commands) {
        pt_internal_barrier(snapshot->queue->device, commands);
        pt_snapshot_read_buffers(snapshot, to, commands);
    }
    return pt_internal_run(snapshot->queue, commands);
}

static const uint8_t *bytes_in(const struct pt_host_buffer *copy, const struct pt_kept_buffer *kept)
{
    return (const uint8_t *)copy->data + kept->at;
}

static size_t word_count(const struct pt_kept_buffer *kept)
{
    return (size_t)(kept->size + WORD - 1) / WORD;
}

/* Returns whether any word differs. */
static bool mark(const struct pt_kept_buffer *kept, const uint8_t *one, const uint8_t *other,
                 uint8_t *words, uint8_t when)
{
    enum {
        STRETCH = 1024
    };
    bool differs = false;
    for (size_t start = 0; start < kept->size; start += STRETCH) {
        const size_t end = (size_t)PT_MIN(start + STRETCH, kept->size);
        if (memcmp(one + start, other + start, end - start) == 0)
            continue;
        differs = true;
        for (size_t at = start; at < end; at++)
            words[at / WORD] |= one[at] != other[at] ? when : 0;
    }
    return differs;
}

static bool compare(const struct pt_snapshot *snapshot, struct pt_kept_buffer *kept,
                    const struct pt_host_buffer *now, struct marks *marks)
{
    const uint8_t *before = bytes_in(&snapshot->copies[PT_BEFORE], kept);
    const uint8_t *after = bytes_in(&snapshot->copies[PT_AFTER], kept), *last = bytes_in(now, kept);
    const size_t size = (size_t)kept->size;
    kept->scope = memcmp(after, last, size) != 0     ? PT_RESTORE_DRIFTING
                  : memcmp(before, after, size) != 0 ? PT_RESTORE_CHANGED
                                                     : PT_RESTORE_ALL;
    if (!kept->is_shared || kept->scope == PT_RESTORE_ALL)
        return true;
    marks->words = calloc(word_count(kept), 1);
    marks->last_bytes = malloc(size);
    if (!PT_ALLOCATED(marks->words && marks->last_bytes))
        return false;
    memcpy(marks->last_bytes, last, size);
    mark(kept, before, after, marks->words, IN_FIRST);
    mark(kept, after, last, marks->words, IN_SECOND);
    return true;
}

/* A thread of the app may write beside the GPU, and what it writes must stay. A word that changed
 * in both executions, and not while the GPU was idle, is the GPU's. So are the others, unless the
 * host is seen at work in that buffer. */
static bool is_the_gpus(const struct marks *marks, size_t word)
{
    const uint8_t when = marks->words[word];
    return when == IN_BOTH || (!marks->host_writes && (when == IN_FIRST || when == IN_SECOND));
}

/* With too many regions, those that lie close together are joined. */
static bool list_regions(struct pt_kept_buffer *kept, const struct marks *marks)
{
    for (VkDeviceSize gap = 0; gap == 0 || kept->regions.count > MOST_REGIONS; gap = 2 * gap + 1) {
        kept->regions.count = 0;
        for (size_t word = 0; word < word_count(kept); word++) {
            if (!is_the_gpus(marks, word))
                continue;
            const VkDeviceSize at = (VkDeviceSize)word * WORD, end = PT_MIN(at + WORD, kept->size);
            VkBufferCopy *last = kept->regions.count ? PT_LAST(&kept->regions) : NULL;
            if (last && last->dstOffset + last->size + gap >= at)
                last->size = end - last->dstOffset;
            else if (!PT_APPEND(&kept->regions, (VkBufferCopy){kept->at + at, at, end - at}))
                return false;
        }
    }
    return true;
}

static bool list_all_regions(struct pt_snapshot *snapshot, const struct marks *all)
{
    for (size_t i = 0; i < snapshot->buffers.count; i++)
        if (all[i].words && !PT_ALLOCATED(list_regions(&snapshot->buffers.items[i], &all[i])))
            return false;
    return true;
}

/* A word that changed only in the second execution is lost, if it is wrongly taken for the GPU's.
 */
static bool has_doubtful_words(const struct pt_snapshot *snapshot, const struct marks *all)
{
    for (size_t i = 0; i < snapshot->buffers.count; i++)
        if (all[i].words && !all[i].host_writes &&
            memchr(all[i].words, IN_SECOND, word_count(&snapshot->buffers.items[i])))
            return true;
    return false;
}

static bool watch_shared(struct pt_snapshot *snapshot, const struct pt_host_buffer *now,
                         struct marks *all, uint64_t run_ns)
{
    const uint64_t watch_ns =
        has_doubtful_words(snapshot, all)
            ? DOUBTFUL_WATCH_MS * PT_MS
            : PT_MIN(LEAST_WATCH_MS * PT_MS + 2 * run_ns, MOST_WATCH_MS * PT_MS);
    nanosleep(&(struct timespec){.tv_nsec = (long)watch_ns}, NULL);
    if (!read_now(snapshot, now))
        return false;
    for (size_t i = 0; i < snapshot->buffers.count; i++) {
        const struct pt_kept_buffer *kept = &snapshot->buffers.items[i];
        if (all[i].words)
            all[i].host_writes =
                mark(kept, all[i].last_bytes, bytes_in(now, kept), all[i].words, BY_HOST);
    }
    return list_all_regions(snapshot, all);
}

/* Does the second execution again. What that does not write again was the host's, and is given
 * back. */
static bool settle_doubts(struct pt_snapshot *snapshot, const struct pt_host_buffer *now,
                          struct marks *all, const struct pt_repeater *repeater)
{
    const bool ok = repeater->go_back(repeater->context) && repeater->repeat(repeater->context) &&
                    read_now(snapshot, now);
    for (size_t i = 0; i < snapshot->buffers.count; i++) {
        const struct pt_kept_buffer *kept = &snapshot->buffers.items[i];
        uint8_t *after = (uint8_t *)snapshot->copies[PT_AFTER].data + kept->at;
        for (size_t at = 0; all[i].words && !all[i].host_writes && at < kept->size; at += WORD) {
            const size_t size = (size_t)PT_MIN(WORD, kept->size - at);
            if (all[i].words[at / WORD] != IN_SECOND ||
                (ok && memcmp(after + at, bytes_in(now, kept) + at, size) != 0))
                continue;
            memcpy(after + at, all[i].last_bytes + at, size);
            all[i].words[at / WORD] = BY_HOST;
        }
    }
    return ok && repeater->go_back(repeater->context) && list_all_regions(snapshot, all);
}

bool pt_snapshot_compare_buffers(struct pt_snapshot *snapshot, uint64_t run_ns,
                                 const struct pt_repeater *repeater)
{
    const size_t count = snapshot->buffers.count;
    if (count == 0)
        return true;
    struct pt_host_buffer now = {0};
    struct marks *all = calloc(count, sizeof *all);
    bool ok = PT_ALLOCATED(all) && make_copy(snapshot, &now) && read_now(snapshot, &now);
    bool any_shared = false;
    for (size_t i = 0; ok && i < count; i++) {
        ok = compare(snapshot, &snapshot->buffers.items[i], &now, &all[i]);
        any_shared |= all[i].words != NULL;
    }
    ok = ok && (!any_shared || watch_shared(snapshot, &now, all, run_ns));
    ok = ok && (!has_doubtful_words(snapshot, all) || settle_doubts(snapshot, &now, all, repeater));
    for (size_t i = 0; all && i < count; i++) {
        free(all[i].words);
        free(all[i].last_bytes);
    }
    free(all);
    pt_host_buffer_destroy(snapshot->queue->device, &now);
    return ok;
}

void pt_snapshot_free_buffers(struct pt_snapshot *snapshot)
{
    PT_EACH (kept, &snapshot->buffers)
        PT_VEC_FREE(&kept->regions);
    PT_VEC_FREE(&snapshot->buffers);
    for (size_t moment = 0; moment < PT_MOMENTS; moment++)
        pt_host_buffer_destroy(snapshot->queue->device, &snapshot->copies[moment]);
}
