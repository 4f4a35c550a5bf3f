#include "report/comparison.h"

#include "model/text.h"
#include "report/wording.h"
#include "store/inputs.h"
#include "store/store.h"
#include "wire/rpc.h"

enum {
    MOST_RULINGS = 10000000, /* limits times stages */
};

struct saved_limit {
    enum pt_measure measure;
    char *stage, *counter; /* "" for none */
    bool relative;
    double most;
    char *text;
};

struct saved_side {
    char *source;
    bool cut_off; /* its profile's file was */
};

/* The record `comparison`. */
struct head {
    enum pt_diff_method method;
    struct pt_sampling sampling;
    struct saved_side a, b;
    PT_VEC(struct saved_limit) limits;
};

static const char *const measure_names[] = {"total",  "active",  "duration", "counter",
                                            "pixels", "channel", NULL};
static const char *const method_names[] = {"saved", "paired", "shader", NULL};

// clang-format off
static PT_SCHEMA(saved_limit,
    PT_FIELD(saved_limit, measure, ENUM, .names = measure_names),
    PT_FIELD(saved_limit, stage, TEXT),
    PT_FIELD(saved_limit, counter, TEXT),
    PT_FIELD(saved_limit, relative, BOOL),
    PT_FIELD(saved_limit, most, F64),
    PT_FIELD(saved_limit, text, TEXT));

static PT_SCHEMA(saved_side,
    PT_FIELD(saved_side, source, TEXT),
    PT_FIELD(saved_side, cut_off, BOOL));

static PT_SCHEMA(pt_sampling,
    PT_FIELD(pt_sampling, risk_share, F64),
    PT_FIELD(pt_sampling, by_launch, BOOL),
    PT_FIELD(pt_sampling, timed_out, BOOL));

static PT_SCHEMA(head,
    PT_FIELD(head, method, ENUM, .names = method_names),
    PT_FIELD(head, sampling, STRUCT, .schema = &pt_sampling_schema),
    PT_FIELD(head, a, STRUCT, .schema = &saved_side_schema),
    PT_FIELD(head, b, STRUCT, .schema = &saved_side_schema),
    PT_FIELD(head, limits, STRUCT, .list = true, .schema = &saved_limit_schema));
// clang-format on

struct owner {
    struct pt_comparison comparison; /* first, so that it stands for the whole */
    struct head head;
    struct pt_profile *profiles[PT_SIDES];
    struct pt_diff *diff;
    PT_VEC(struct pt_node) names; /* of the saved limits' stages and counters */
    struct pt_budget budget;
    struct pt_gate gate;
};

static struct saved_side side_of(const struct pt_comparison *comparison, enum pt_side side)
{
    return (struct saved_side){(char *)comparison->sources[side].text,
                               comparison->diff->sides[side]->profile->cut_off};
}

bool pt_comparison_save(const struct pt_comparison *comparison, const struct pt_budget *budget,
                        const char *path, bool replace, struct pt_error *err)
{
    const struct pt_diff *diff = comparison->diff;
    struct head head = {.method = diff->method,
                        .sampling = diff->sampling,
                        .a = side_of(comparison, PT_BEFORE),
                        .b = side_of(comparison, PT_AFTER)};
    pt_bytes record = {0};
    bool ok = true;
    PT_EACH (limit, &budget->limits) {
        const struct saved_limit saved = {limit->measure,
                                          limit->stage ? limit->stage->text : NULL,
                                          limit->counter ? limit->counter->text : NULL,
                                          limit->relative,
                                          limit->most,
                                          (char *)limit->text};
        ok = ok && PT_APPEND(&head.limits, saved);
    }
    ok = ((ok && pt_pack_notification(&record, "comparison", &head_schema, &head)) ||
          PT_FAIL_MEMORY(err)) &&
         pt_store_save_comparison(path, replace, &record, diff->sides[PT_BEFORE]->profile,
                                  diff->sides[PT_AFTER]->profile, err);
    if (!ok)
        pt_error_prefix(err, "cannot save %s", path);
    PT_VEC_FREE(&head.limits);
    PT_VEC_FREE(&record);
    return ok;
}

static const struct pt_node *name_of(struct owner *owner, const char *text)
{
    if (!*text)
        return NULL;
    owner->names.items[owner->names.count++] =
        (struct pt_node){PT_NODE_TEXT, (char *)text, .file = "its limits", .line = 1};
    return PT_LAST(&owner->names);
}

static bool restore_limits(struct owner *owner, struct pt_error *err)
{
    const size_t count = owner->head.limits.count;
    if (count > PT_YAML_MAX_NODES || count * owner->profiles[PT_AFTER]->works.count > MOST_RULINGS)
        return PT_FAIL(err, "it passes the limit of %d limits, or of %d limits times stages",
                       PT_YAML_MAX_NODES, MOST_RULINGS);
    if (!PT_RESERVE(&owner->names, 2 * count) || !PT_RESERVE(&owner->budget.limits, count))
        return PT_FAIL_MEMORY(err);
    PT_EACH (saved, &owner->head.limits) {
        if (!isfinite(saved->most) || (saved->measure == PT_MEASURE_COUNTER) != !!*saved->counter)
            return PT_FAIL(err, "one of its limits is not valid");
        owner->budget.limits.items[owner->budget.limits.count++] =
            (struct pt_budget_limit){.measure = saved->measure,
                                     .stage = name_of(owner, saved->stage),
                                     .counter = name_of(owner, saved->counter),
                                     .relative = saved->relative,
                                     .most = saved->most,
                                     .text = saved->text};
    }
    return true;
}

static bool unpack(struct owner *owner, const uint8_t *data, size_t size, struct pt_error *err)
{
    if (!pt_store_parse_comparison(data, size, &head_schema, &owner->head, owner->profiles, err))
        return false;
    const double share = owner->head.sampling.risk_share;
    if (!(share >= 1e-6 && share <= 1))
        return PT_FAIL(err, "its share of the risk is not valid");
    pt_schema_edit_text(&head_schema, &owner->head, pt_text_clean);
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const struct saved_side *saved = side == PT_BEFORE ? &owner->head.a : &owner->head.b;
        owner->comparison.sources[side] = pt_say_raw(saved->source);
        owner->profiles[side]->cut_off = saved->cut_off;
    }
    return true;
}

static bool compare(struct owner *owner, struct pt_error *err)
{
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        if (owner->profiles[side]->settings.kind != PT_KIND_FRAME)
            return PT_FAIL(err, "%s is a %s profile, and only frame profiles can be compared",
                           owner->comparison.sources[side].text,
                           pt_profile_kind_names[owner->profiles[side]->settings.kind]);
    owner->comparison.diff = owner->diff =
        pt_diff_of_pairs(owner->profiles[PT_BEFORE], owner->profiles[PT_AFTER], owner->head.method,
                         owner->head.sampling);
    owner->comparison.gate = &owner->gate;
    return (owner->diff || PT_FAIL_MEMORY(err)) && pt_diff_has_times(&owner->comparison, err) &&
           pt_gate_rule(&owner->gate, &owner->budget, owner->diff, true, err);
}

static struct owner *new_owner(struct pt_error *err)
{
    struct owner *owner = calloc(1, sizeof *owner);
    return owner || PT_FAIL_MEMORY(err) ? owner : NULL;
}

static struct pt_comparison *finish(struct owner *owner, bool ok)
{
    if (owner && !ok)
        pt_comparison_close(&owner->comparison);
    return ok ? &owner->comparison : NULL;
}

struct pt_comparison *pt_comparison_parse(const uint8_t *data, size_t size, struct pt_error *err)
{
    struct owner *owner = new_owner(err);
    return finish(owner, owner && unpack(owner, data, size, err) && restore_limits(owner, err) &&
                             compare(owner, err));
}

struct pt_comparison *pt_comparison_open(const char *path, const char *budget, struct pt_error *err)
{
    struct owner *owner = new_owner(err);
    pt_bytes data = {0};
    pt_inputs_add(path, "the comparison itself");
    bool ok = owner && pt_file_read(path, PT_STORE_MAX_BYTES, &data, err);
    if (ok &&
        !(unpack(owner, data.items, data.count, err) && (budget || restore_limits(owner, err)))) {
        pt_error_prefix(err, "cannot open %s", path);
        ok = false;
    }
    PT_VEC_FREE(&data);
    return finish(owner, ok && (!budget || pt_budget_load_for_diff(&owner->budget, budget, err)) &&
                             compare(owner, err));
}

struct pt_comparison *pt_comparison_of_files(const char *before, const char *after,
                                             struct pt_error *err)
{
    struct owner *owner = new_owner(err);
    bool ok = owner;
    for (enum pt_side side = 0; ok && side < PT_SIDES; side++) {
        const char *path = side == PT_BEFORE ? before : after;
        pt_inputs_add(path, "the profile itself");
        owner->comparison.sources[side] = pt_say_raw(path);
        ok = (owner->profiles[side] = pt_store_load(path, err)) != NULL;
    }
    return finish(owner, ok && compare(owner, err));
}

void pt_comparison_close(struct pt_comparison *comparison)
{
    if (!comparison)
        return;
    struct owner *owner = (struct owner *)comparison;
    pt_gate_free(&owner->gate);
    pt_budget_free(&owner->budget);
    PT_VEC_FREE(&owner->names);
    pt_diff_free(owner->diff);
    pt_profile_free(owner->profiles[PT_BEFORE]);
    pt_profile_free(owner->profiles[PT_AFTER]);
    pt_schema_free(&head_schema, &owner->head);
    free(owner);
}
