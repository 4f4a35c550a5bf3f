#include "report/flow.h"

#include "analysis/formats.h"
#include "analysis/name_hints.h"
#include "base/text.h"
#include "report/json_values.h"

enum {
    MOST_RANGES = 6, /* of stages, for one image */
    MOST_IMAGES = 12,
    MOST_BRIEF_IMAGES = 4,
};

/* The links of the image that begins at `first`. */
static pt_flow_view image_at(const pt_flow_view *links, const struct pt_flow_link *first)
{
    size_t count = 1;
    while (first + count < links->items + links->count && first[count].image == first->image)
        count++;
    return (pt_flow_view){first, count, 0};
}

/* "stage 2", or "stages 2, 5 to 9" */
static struct pt_line say_stages(pt_flow_view links)
{
    struct pt_line line = pt_line_of("stage%s", pt_plural(links.count));
    for (size_t first = 0, last, ranges = 0; first < links.count; first = last + 1) {
        if (ranges++ == MOST_RANGES) {
            pt_line_add(&line, " and %zu more", links.count - first);
            break;
        }
        for (last = first;
             last + 1 < links.count && links.items[last + 1].other == links.items[last].other + 1;)
            last++;
        last = last == first + 1 ? first : last;
        pt_line_add(&line, "%s %u", first ? "," : "", links.items[first].other);
        if (last > first)
            pt_line_add(&line, " to %u", links.items[last].other);
    }
    return line;
}

static struct pt_line say_image(const struct pt_profile *profile, const struct pt_work *work,
                                pt_flow_view links)
{
    const struct pt_flow_link *link = links.items;
    const struct pt_image_info *image = pt_profile_image(profile, link->image);
    const bool presented = link->writes && image && image->presented;
    struct pt_line line = pt_line_of("T%u", link->image);
    const char *name = image && *image->name ? image->name
                       : link->writes        ? ""
                                             : pt_read_name(work, link->image);
    if (*name)
        pt_line_add(&line, " %s", pt_cells_shorten(name, 40, false).text);
    if (link->other != PT_NO_STAGE)
        pt_line_add(&line, " (%s%s %s)", presented ? "the window; " : "",
                    link->writes ? "read by" : "from", say_stages(links).text);
    else if (presented)
        pt_line_add(&line, " (the window)");
    return line;
}

static void say_side(const struct pt_summary *summary, const struct pt_stage *stage,
                     enum pt_flow_side side, const struct pt_line_sink *sink)
{
    const pt_flow_view links = pt_flow_links(summary, stage, side);
    const char *name = side == PT_FLOW_READS ? "Reads" : "Writes";
    struct pt_line older = {""};
    size_t count = 0, older_count = 0;
    PT_EACH (link, &links) {
        if (!pt_flow_begins_image(&links, link))
            continue;
        if (side == PT_FLOW_READS && link->other == PT_NO_STAGE) {
            if (older_count++ < MOST_BRIEF_IMAGES)
                pt_line_add(&older, "T%u ", link->image);
        } else if (count++ < MOST_IMAGES) {
            sink->take(sink->context, name,
                       say_image(summary->profile, stage->work, image_at(&links, link)).text);
        }
    }
    if (count > MOST_IMAGES)
        sink->take(sink->context, name, pt_line_of("%zu more", count - MOST_IMAGES).text);
    if (older_count > MOST_BRIEF_IMAGES)
        older = pt_line_of("%zu images ", older_count);
    if (older_count)
        sink->take(sink->context, name, pt_line_of("%s(from no earlier stage)", older.text).text);
}

void pt_say_flow(const struct pt_summary *summary, const struct pt_stage *stage,
                 const struct pt_line_sink *sink)
{
    const struct pt_traffic traffic = pt_pass_traffic(stage->work);
    say_side(summary, stage, PT_FLOW_READS, sink);
    say_side(summary, stage, PT_FLOW_WRITES, sink);
    if (!summary->profile->usage.followed)
        sink->take(sink->context, "Unknown", "what some descriptors read and write");
    if (!isnan(traffic.loaded + traffic.stored))
        sink->take(sink->context, "Memory",
                   pt_line_of("loads %s, stores %s", pt_say_bytes(traffic.loaded).text,
                              pt_say_bytes(traffic.stored).text)
                       .text);
}

static bool is_attached(const struct pt_work *work, uint32_t image)
{
    PT_EACH (one, &work->attachments)
        if (one->image == image)
            return true;
    return false;
}

static struct pt_line list_images(const struct pt_summary *summary, const struct pt_stage *stage,
                                  enum pt_flow_side side)
{
    const pt_flow_view links = pt_flow_links(summary, stage, side);
    struct pt_line line = {""};
    size_t count = 0;
    PT_EACH (link, &links) {
        const struct pt_image_info *image = pt_profile_image(summary->profile, link->image);
        if (!pt_flow_begins_image(&links, link) ||
            (!link->writes &&
             (link->other == PT_NO_STAGE || is_attached(stage->work, link->image))) ||
            count++ >= MOST_BRIEF_IMAGES)
            continue;
        if (image && image->presented)
            pt_line_add(&line, " window");
        else
            pt_line_add(&line, " T%u", link->image);
    }
    if (count > MOST_BRIEF_IMAGES)
        pt_line_add(&line, " +%zu", count - MOST_BRIEF_IMAGES);
    return line;
}

struct pt_line pt_say_brief_flow(const struct pt_summary *summary, const struct pt_stage *stage,
                                 bool ascii)
{
    const struct pt_line reads = list_images(summary, stage, PT_FLOW_READS);
    const struct pt_line writes = list_images(summary, stage, PT_FLOW_WRITES);
    const uint32_t draws = stage->work->draws;
    struct pt_line line = {""};
    if (stage->work->kind == PT_WORK_RENDER)
        line = pt_line_of(" %u draw%s%s", draws, pt_plural(draws), *reads.text ? "," : "");
    pt_line_add(&line, "%s%s%s", reads.text,
                !*writes.text ? ""
                : ascii       ? " ->"
                              : " →",
                writes.text);
    return pt_line_of("%s", line.text + (*line.text == ' '));
}

json_t *pt_json_flow(const struct pt_summary *summary, const struct pt_stage *stage,
                     enum pt_flow_side side)
{
    const pt_flow_view links = pt_flow_links(summary, stage, side);
    json_t *images = json_array();
    PT_EACH (first, &links) {
        if (!pt_flow_begins_image(&links, first))
            continue;
        const pt_flow_view own = image_at(&links, first);
        json_t *stages = json_array();
        PT_EACH (link, &own)
            if (link->other != PT_NO_STAGE)
                stages = pt_json_add(stages, json_integer(link->other));
        images = pt_json_add(
            images, json_pack("{sI so}", "image", (json_int_t)first->image, "stages", stages));
    }
    return images;
}

json_t *pt_json_images(const struct pt_profile *profile)
{
    json_t *images = json_array();
    // clang-format off
    PT_EACH (image, &profile->images)
        images = pt_json_add(images, json_pack(
            "{sI so so sI sI sI sI sI sI sb}",
            "id", (json_int_t)image->number,
            "name", pt_json_text(image->name),
            "format", pt_json_text(image->format),
            "width", (json_int_t)image->width,
            "height", (json_int_t)image->height,
            "depth", (json_int_t)image->depth,
            "levels", (json_int_t)image->levels,
            "layers", (json_int_t)image->layers,
            "samples", (json_int_t)image->samples,
            "presented", image->presented));
    // clang-format on
    return images;
}
