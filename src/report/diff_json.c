/* Jansson passes a failed allocation up as NULL, through json_pack's "o" and through add. */
#include "report/diff.h"
#include "report/json_values.h"
#include "report/wording.h"

static json_t *change_of(struct pt_ratio ratio)
{
    return json_pack("{so so so}", "mean", pt_json_number(ratio.value - 1), "low",
                     pt_json_number(ratio.low - 1), "high", pt_json_number(ratio.high - 1));
}

static json_t *counters_of(const struct pt_diff *diff, const struct pt_difference *row)
{
    json_t *counters = json_object();
    PT_EACH (pair, &diff->counters) {
        struct pt_counter_change change = pt_diff_counter(diff, row, pair);
        if (isnan(change.values[PT_BEFORE].mean) && isnan(change.values[PT_AFTER].mean))
            continue;
        json_t *entry = json_pack("{so so so sb}", "a", pt_json_estimate(change.values[PT_BEFORE]),
                                  "b", pt_json_estimate(change.values[PT_AFTER]), "change",
                                  change_of(change.ratio), "changed", change.changed);
        if (json_object_set_new(counters, pair->counter->id, entry) != 0) {
            json_decref(counters);
            return NULL;
        }
    }
    return counters;
}

static json_t *pairs_of(const struct pt_diff *diff, const struct pt_difference *row)
{
    json_t *pairs = json_array();
    for (size_t i = 0; row->pairs_ns[PT_BEFORE] && i < diff->pairs; i++)
        pairs =
            pt_json_add(pairs, json_pack("[oo]", pt_json_number(round(row->pairs_ns[PT_BEFORE][i])),
                                         pt_json_number(round(row->pairs_ns[PT_AFTER][i]))));
    return pairs;
}

static json_t *time_of(const struct pt_diff *diff, const struct pt_difference *row)
{
    return json_pack("{so so so ss so}", "a", pt_json_estimate(row->times[PT_BEFORE]), "b",
                     pt_json_estimate(row->times[PT_AFTER]), "change", change_of(row->ratio),
                     "verdict", pt_judgement_names[row->judgement], "pairs", pairs_of(diff, row));
}

static json_t *id_of(const struct pt_diff *diff, const struct pt_difference *row, enum pt_side side)
{
    return row->stages[side] ? json_integer(row->stages[side] - diff->sides[side]->stages.items)
                             : json_null();
}

static json_t *stages_of(const struct pt_diff *diff)
{
    json_t *stages = json_array();
    PT_EACH (row, &diff->stages) {
        json_t *stage =
            json_pack("{ss so so sb so}", "name", row->name, "a_id", id_of(diff, row, PT_BEFORE),
                      "b_id", id_of(diff, row, PT_AFTER), "controlled", row->controlled, "counters",
                      counters_of(diff, row));
        if (json_object_update_new(stage, time_of(diff, row)) != 0) {
            json_decref(stage);
            stage = NULL;
        }
        stages = pt_json_add(stages, stage);
    }
    return stages;
}

static json_t *side_of(const struct pt_comparison *comparison, enum pt_side side)
{
    const struct pt_summary *summary = comparison->diff->sides[side];
    const struct pt_profile *profile = summary->profile;
    return json_pack(
        "{so so so so so sb sb sI sI}", "source", pt_json_text(comparison->sources[side].text),
        "app", pt_json_text(pt_say_app(profile).text), "model", pt_json_text(profile->gpu.model),
        "driver", pt_json_text(profile->gpu.driver), "machine", pt_json_text(profile->machine.name),
        "sound", summary->sound, "drift", summary->drift, "kept", (json_int_t)summary->kept,
        "samples", (json_int_t)summary->samples.count);
}

static json_t *picture_of(const struct pt_picture_change *picture)
{
    static const char *const verdicts[] = {"", "same", "changed", "unclear"};
    if (picture->verdict == PT_PICTURES_UNCHECKED)
        return json_null();
    return json_pack("{ss sI sI sI si so so}", "verdict", verdicts[picture->verdict], "pixels",
                     (json_int_t)picture->pixels, "changed", (json_int_t)picture->changed,
                     "varying", (json_int_t)picture->varying, "most", (int)picture->most, "mean",
                     pt_json_number(picture->mean), "doubt",
                     pt_json_text(picture->doubt ? picture->doubt : ""));
}

static json_t *gate_of(const struct pt_gate *gate)
{
    if (!gate->rulings.count)
        return json_null();
    json_t *limits = json_array();
    PT_EACH (ruling, &gate->rulings)
        limits = pt_json_add(
            limits, json_pack("{ss so so so so ss so}", "name", ruling->row->name, "counter",
                              pt_json_text(ruling->counter ? ruling->counter->id : ""), "limit",
                              pt_json_text(ruling->limit->text), "value",
                              pt_json_estimate(ruling->value), "change", change_of(ruling->ratio),
                              "standing", pt_standing_names[ruling->standing], "because",
                              pt_json_text(ruling->because)));
    return json_pack("{ss so}", "standing", pt_standing_names[gate->standing], "limits", limits);
}

bool pt_diff_write_json(const struct pt_comparison *comparison, FILE *out, struct pt_error *err)
{
    const struct pt_diff *diff = comparison->diff;
    json_t *warnings = json_array();
    PT_EACH (warning, &diff->warnings)
        warnings = pt_json_add(warnings, pt_json_text(*warning));
    json_t *root = json_pack(
        "{ss so so sI s{sb sb} sf so s{so so so} s{sI so} so so so}", "kind", "diff", "a",
        side_of(comparison, PT_BEFORE), "b", side_of(comparison, PT_AFTER), "pairs",
        (json_int_t)diff->pairs, "sampling", "held_at_once",
        diff->pairs && !diff->sampling.by_launch, "timed_out", diff->sampling.timed_out,
        "confidence", 1 - PT_RATIO_RISK, "warnings", warnings, "frame", "total",
        time_of(diff, &diff->total), "active", time_of(diff, &diff->active), "counters",
        counters_of(diff, &diff->total), "steady", "stages", (json_int_t)diff->steady.count,
        "change", change_of(diff->steady.ratio), "stages", stages_of(diff), "picture",
        picture_of(&diff->picture), "gate", gate_of(comparison->gate));
    return pt_json_write(root, out, err);
}
