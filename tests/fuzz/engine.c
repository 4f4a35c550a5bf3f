/* What libFuzzer calls. Changing bytes seldom leaves MessagePack whole if a length or a type
 * changes, so half of the mutations of such input change one value and pack it again. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/random.h"
#include "wire/scan.h"

#include <math.h>
#include <msgpack.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_chosen()->run(data, size);
    return 0;
}

static size_t extent_of(const uint8_t *data, size_t size)
{
    struct pt_scan scan = {0};
    struct pt_error unused;
    return pt_scan_message(&scan, data, size, &unused) == PT_READ_MESSAGE ? scan.bytes : 0;
}

static void change_array(msgpack_object_array *array, msgpack_zone *zone, uint64_t *seed)
{
    const uint32_t size = random_below(seed, 2 * array->size + 2);
    msgpack_object *items = msgpack_zone_malloc(zone, (size + 1) * sizeof *items);
    for (uint32_t i = 0; i < size; i++)
        items[i] = array->size ? array->ptr[i % array->size]
                               : (msgpack_object){MSGPACK_OBJECT_POSITIVE_INTEGER, {.u64 = 1}};
    *array = (msgpack_object_array){size, items};
}

static void change(msgpack_object *value, msgpack_zone *zone, uint64_t *seed)
{
    static const uint64_t steps[] = {0, 1, 2, 255, 16384, INT32_MAX, UINT32_MAX, INT64_MAX};
    static const double reals[] = {0, -1, 1e-300, 0.5, 1e19, 1e308, -1e308, NAN, INFINITY};
    static const char *const texts[] = {"", "\033]0;x\a\xc2\x9b", "=1", "../x", "%n\xff", "影 \"|"};
    const uint64_t step = steps[random_below(seed, PT_COUNT(steps))];
    const char *text = texts[random_below(seed, PT_COUNT(texts))];
    if (value->type == MSGPACK_OBJECT_MAP && value->via.map.size)
        change(&value->via.map.ptr[random_below(seed, value->via.map.size)].val, zone, seed);
    else if (value->type == MSGPACK_OBJECT_ARRAY && value->via.array.size && random_below(seed, 3))
        change(&value->via.array.ptr[random_below(seed, value->via.array.size)], zone, seed);
    else if (value->type == MSGPACK_OBJECT_ARRAY)
        change_array(&value->via.array, zone, seed);
    else if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
        value->via.u64 = (uint64_t[]){step, ~step, value->via.u64 + step}[random_below(seed, 3)];
    else if (value->type == MSGPACK_OBJECT_FLOAT64)
        value->via.f64 = reals[random_below(seed, PT_COUNT(reals))];
    else if (value->type == MSGPACK_OBJECT_STR)
        value->via.str = (msgpack_object_str){(uint32_t)strlen(text), text};
    else if (value->type == MSGPACK_OBJECT_BOOLEAN)
        value->via.boolean = !value->via.boolean;
}

/* Writes the message changed, twice, or not at all. */
static void rewrite(const uint8_t *data, size_t size, uint64_t *seed, msgpack_sbuffer *out)
{
    const uint32_t choice = random_below(seed, 10);
    msgpack_unpacked message = {0};
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, msgpack_sbuffer_write);
    if (choice && msgpack_unpack_next(&message, (const char *)data, size, NULL) > 0 &&
        message.data.type == MSGPACK_OBJECT_ARRAY && message.data.via.array.size) {
        msgpack_object *body = &message.data.via.array.ptr[message.data.via.array.size - 1];
        if (choice == 1)
            msgpack_pack_object(&packer, message.data);
        change(body->type == MSGPACK_OBJECT_ARRAY && body->via.array.size ? body->via.array.ptr
                                                                          : body,
               message.zone, seed);
        msgpack_pack_object(&packer, message.data);
    }
    msgpack_unpacked_destroy(&message);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned chance)
{
    uint64_t seed = chance;
    if (!fuzz_chosen()->is_msgpack || !random_below(&seed, 2))
        return LLVMFuzzerMutate(data, size, most);
    const size_t aim = random_below(&seed, (uint32_t)size);
    size_t start = 0, length;
    while ((length = extent_of(data + start, size - start)) && start + length <= aim)
        start += length;
    msgpack_sbuffer changed = {0};
    rewrite(data + start, length, &seed, &changed);
    if (size - length + changed.size <= most) {
        memmove(data + start + changed.size, data + start + length, size - start - length);
        if (changed.size)
            memcpy(data + start, changed.data, changed.size);
        size += changed.size - length;
    }
    msgpack_sbuffer_destroy(&changed);
    return size;
}
