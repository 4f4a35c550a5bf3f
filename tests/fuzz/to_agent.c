/* What the agent reads from the host and from the layer, and the layer from its setup file. The
 * methods are not run, since they start programs. */
#include "tests/fuzz/fuzz.h"
#include "wire/rpc.h"

#include <string.h>

/* What was unpacked packs to bytes that come back the same, and no more of them than it weighs. */
static bool goes_round(const struct pt_schema *schema, const msgpack_object *body)
{
    struct pt_error err;
    struct pt_reader reader = {0};
    struct pt_message again;
    pt_bytes first = {0}, second = {0};
    void *object = malloc(schema->size);
    HOLDS(object);
    const bool valid = pt_schema_unpack(schema, body, object, &err);
    if (valid) {
        HOLDS(pt_pack_result(&first, 1, schema, object));
        HOLDS(first.count <= pt_schema_weight(schema, object));
        pt_schema_free(schema, object);
        HOLDS(pt_reader_feed(&reader, first.items, first.count, &err) &&
              pt_reader_next(&reader, &again, &err) == PT_READ_MESSAGE &&
              pt_schema_unpack(schema, again.body, object, &err) &&
              pt_pack_result(&second, 1, schema, object));
        HOLDS(first.count == second.count && memcmp(first.items, second.items, first.count) == 0);
        pt_schema_free(schema, object);
    }
    pt_reader_free(&reader);
    PT_VEC_FREE(&first);
    PT_VEC_FREE(&second);
    free(object);
    return valid;
}

static bool take(const struct pt_message *message)
{
    static const struct pt_schema *const arguments[] = {
        &pt_hello_schema,   &pt_target_schema,   &pt_hold_request_schema,  &pt_job_list_schema,
        &pt_release_schema, &pt_transfer_schema, &pt_cache_request_schema, &pt_cancel_schema};
    bool valid = false;
    for (size_t i = 0; message->type == PT_NOTIFICATION && i < PT_RECORD_UNKNOWN; i++)
        if (pt_msgpack_is(message->method, pt_record_kinds[i].name))
            return goes_round(pt_record_kinds[i].schema, message->body);
    for (size_t i = 0; i < PT_COUNT(arguments); i++)
        valid |= goes_round(arguments[i], message->body);
    return valid;
}

bool fuzz_to_agent(const uint8_t *data, size_t size)
{
    struct pt_error err;
    struct pt_reader reader = {0};
    struct pt_message message;
    enum pt_read result = PT_READ_MORE;
    bool valid = true;
    /* In pieces of many sizes, as from a pipe. */
    for (size_t at = 0, piece; at < size && result == PT_READ_MORE; at += piece) {
        piece = PT_MIN(size - at, 1U + data[at] % 64);
        HOLDS(pt_reader_feed(&reader, data + at, piece, &err));
        while ((result = pt_reader_next(&reader, &message, &err)) == PT_READ_MESSAGE)
            valid &= take(&message);
    }
    valid &= result == PT_READ_MORE && !pt_reader_unfinished(&reader);
    pt_reader_free(&reader);
    return valid;
}
