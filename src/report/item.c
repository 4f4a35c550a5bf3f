#include "report/item.h"

size_t pt_item_count(const struct pt_summary *summary, enum pt_item_kind kind)
{
    const size_t counts[] = {
        [PT_ITEM_STAGE] = summary->stages.count,   [PT_ITEM_GROUP] = summary->groups.count,
        [PT_ITEM_SUBMIT] = summary->submits.count, [PT_ITEM_COUNTER] = summary->counters.count,
        [PT_ITEM_FOLD] = summary->folds.count,
    };
    return counts[kind];
}

struct pt_item pt_item_if_there(const struct pt_summary *summary, struct pt_item item)
{
    return item.index < pt_item_count(summary, item.kind) ? item : (struct pt_item){0};
}

const struct pt_group *pt_item_group(const struct pt_summary *summary, struct pt_item item)
{
    return item.kind == PT_ITEM_GROUP  ? &summary->groups.items[item.index]
           : item.kind == PT_ITEM_FOLD ? &summary->folds.items[item.index]
                                       : NULL;
}

const char *pt_item_name(const struct pt_summary *summary, struct pt_item item)
{
    const struct pt_group *group = pt_item_group(summary, item);
    return item.kind == PT_ITEM_STAGE     ? summary->stages.items[item.index].name
           : group                        ? group->name
           : item.kind == PT_ITEM_COUNTER ? summary->counters.items[item.index].counter->name
                                          : "";
}

struct pt_line pt_item_title(const struct pt_summary *summary, struct pt_item item)
{
    return item.kind == PT_ITEM_SUBMIT ? pt_line_of("submit %u", item.index)
                                       : pt_line_of("%s", pt_item_name(summary, item));
}

struct pt_estimate pt_item_value(const struct pt_summary *summary, struct pt_item item)
{
    const struct pt_group *group = pt_item_group(summary, item);
    return item.kind == PT_ITEM_STAGE     ? summary->stages.items[item.index].duration
           : group                        ? group->duration
           : item.kind == PT_ITEM_COUNTER ? summary->counters.items[item.index].value
                                          : PT_ABSENT;
}

struct pt_span pt_item_span(const struct pt_summary *summary, struct pt_item item)
{
    const struct pt_group *group = pt_item_group(summary, item);
    return item.kind == PT_ITEM_STAGE    ? summary->stages.items[item.index].span
           : group                       ? group->span
           : item.kind == PT_ITEM_SUBMIT ? summary->submits.items[item.index].span
                                         : (struct pt_span){NAN, NAN};
}

bool pt_item_drifts(const struct pt_summary *summary, struct pt_item item)
{
    const struct pt_group *group = pt_item_group(summary, item);
    return (item.kind == PT_ITEM_STAGE && summary->stages.items[item.index].drift) ||
           (group && group->drift);
}

bool pt_group_is_trivial(const struct pt_summary *summary, const struct pt_group *group)
{
    return group->stage_count == 1 &&
           summary->stages.items[group->first_stage].work->labels.count == group->depth + 1;
}
