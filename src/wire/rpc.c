#include "wire/rpc.h"

#include <string.h>

bool pt_reader_feed(struct pt_reader *reader, const void *data, size_t size, struct pt_error *err)
{
    pt_bytes_consume(&reader->bytes, reader->start);
    reader->start = 0;
    return pt_bytes_append(&reader->bytes, data, size) || PT_FAIL_MEMORY(err);
}

static const msgpack_object *unless_nil(const msgpack_object *object)
{
    return object->type == MSGPACK_OBJECT_NIL ? NULL : object;
}

static bool is_number_up_to(const msgpack_object *object, uint32_t limit)
{
    return object->type == MSGPACK_OBJECT_POSITIVE_INTEGER && object->via.u64 <= limit;
}

static bool parse(const msgpack_object *object, struct pt_message *out)
{
    if (object->type != MSGPACK_OBJECT_ARRAY || object->via.array.size < 3)
        return false;
    const msgpack_object *part = object->via.array.ptr;
    if (!is_number_up_to(part, PT_NOTIFICATION))
        return false;
    *out = (struct pt_message){.type = (enum pt_message_type)part++->via.u64};
    if (out->type != PT_NOTIFICATION) {
        if (object->via.array.size != 4 || !is_number_up_to(part, UINT32_MAX))
            return false;
        out->id = (uint32_t)part++->via.u64;
    }
    if (out->type == PT_RESPONSE) {
        out->error = unless_nil(&part[0]);
        out->body = unless_nil(&part[1]);
        return true;
    }
    if (part[0].type != MSGPACK_OBJECT_STR || part[1].type != MSGPACK_OBJECT_ARRAY)
        return false;
    out->method = &part[0];
    out->body = part[1].via.array.size ? unless_nil(part[1].via.array.ptr) : NULL;
    return true;
}

enum pt_read pt_reader_next(struct pt_reader *reader, struct pt_message *out, struct pt_error *err)
{
    if (!pt_reader_unfinished(reader))
        return PT_READ_MORE;
    const uint8_t *data = reader->bytes.items + reader->start;
    enum pt_read result =
        pt_scan_message(&reader->scan, data, reader->bytes.count - reader->start, err);
    if (result != PT_READ_MESSAGE)
        return result;
    const size_t size = (size_t)reader->scan.bytes;
    reader->start += size;
    reader->scan = (struct pt_scan){0};
    msgpack_unpack_return unpacked =
        msgpack_unpack_next(&reader->current, (const char *)data, size, NULL);
    if (unpacked == MSGPACK_UNPACK_SUCCESS && parse(&reader->current.data, out))
        return PT_READ_MESSAGE;
    pt_error_set(err, unpacked == MSGPACK_UNPACK_NOMEM_ERROR ? "out of memory"
                                                             : "the data is not MessagePack-RPC");
    return PT_READ_ERROR;
}

bool pt_reader_unfinished(const struct pt_reader *reader)
{
    return reader->bytes.count > reader->start;
}

void pt_reader_free(struct pt_reader *reader)
{
    msgpack_unpacked_destroy(&reader->current);
    free(reader->bytes.items);
    *reader = (struct pt_reader){0};
}

bool pt_record_unpack(const struct pt_message *message, struct pt_record *out, struct pt_error *err)
{
    if (message->type != PT_NOTIFICATION)
        return PT_FAIL(err, "a message is not a record");
    for (out->type = 0; out->type < PT_RECORD_UNKNOWN; out->type++) {
        const struct pt_record_kind *kind = &pt_record_kinds[out->type];
        if (!pt_msgpack_is(message->method, kind->name))
            continue;
        if (pt_schema_unpack(kind->schema, message->body, &out->as, err))
            return true;
        pt_error_prefix(err, "bad %s record", kind->name);
        return false;
    }
    return true;
}

enum pt_read pt_reader_next_record(struct pt_reader *reader, struct pt_record *out,
                                   struct pt_error *err)
{
    struct pt_message message;
    enum pt_read result = pt_reader_next(reader, &message, err);
    if (result == PT_READ_MESSAGE && !pt_record_unpack(&message, out, err))
        return PT_READ_ERROR;
    return result;
}

bool pt_reader_feed_records(struct pt_reader *reader, const void *data, size_t size,
                            void (*take)(void *context, const struct pt_record *record),
                            void *context, struct pt_error *err)
{
    struct pt_record record;
    enum pt_read result = PT_READ_ERROR;
    if (pt_reader_feed(reader, data, size, err)) {
        while ((result = pt_reader_next_record(reader, &record, err)) == PT_READ_MESSAGE) {
            if (record.type != PT_RECORD_UNKNOWN)
                take(context, &record);
            pt_record_free(&record);
        }
    }
    if (result == PT_READ_ERROR)
        pt_error_prefix(err, "cannot read the layer's records");
    return result != PT_READ_ERROR;
}

struct writer {
    msgpack_packer packer;
    pt_bytes *out;
    size_t start;
    bool failed;
};

static int write_bytes(void *context, const char *data, size_t size)
{
    struct writer *writer = context;
    writer->failed |= !pt_bytes_append(writer->out, data, size);
    return 0;
}

static void begin(struct writer *writer, pt_bytes *out, enum pt_message_type type, uint32_t id)
{
    *writer = (struct writer){.out = out, .start = out->count};
    msgpack_packer_init(&writer->packer, writer, write_bytes);
    msgpack_pack_array(&writer->packer, type == PT_NOTIFICATION ? 3 : 4);
    msgpack_pack_uint32(&writer->packer, type);
    if (type != PT_NOTIFICATION)
        msgpack_pack_uint32(&writer->packer, id);
}

static void put(struct writer *writer, const struct pt_schema *schema, const void *object)
{
    if (schema)
        pt_schema_pack(schema, object, &writer->packer);
    else
        msgpack_pack_nil(&writer->packer);
}

static bool end(struct writer *writer)
{
    if (writer->failed)
        writer->out->count = writer->start;
    return !writer->failed;
}

static bool pack_call(pt_bytes *out, enum pt_message_type type, uint32_t id, const char *method,
                      const struct pt_schema *schema, const void *argument)
{
    struct writer writer;
    begin(&writer, out, type, id);
    msgpack_pack_str_with_body(&writer.packer, method, strlen(method));
    msgpack_pack_array(&writer.packer, 1);
    put(&writer, schema, argument);
    return end(&writer);
}

bool pt_pack_request(pt_bytes *out, uint32_t id, const char *method, const struct pt_schema *schema,
                     const void *argument)
{
    return pack_call(out, PT_REQUEST, id, method, schema, argument);
}

bool pt_pack_notification(pt_bytes *out, const char *method, const struct pt_schema *schema,
                          const void *argument)
{
    return pack_call(out, PT_NOTIFICATION, 0, method, schema, argument);
}

bool pt_pack_record(pt_bytes *out, const struct pt_record *record)
{
    const struct pt_record_kind *kind = &pt_record_kinds[record->type];
    return pt_pack_notification(out, kind->name, kind->schema, &record->as);
}

bool pt_pack_result(pt_bytes *out, uint32_t id, const struct pt_schema *schema, const void *result)
{
    struct writer writer;
    begin(&writer, out, PT_RESPONSE, id);
    put(&writer, NULL, NULL);
    put(&writer, schema, result);
    return end(&writer);
}

bool pt_pack_refusal(pt_bytes *out, uint32_t id, const struct pt_refusal *refusal)
{
    struct writer writer;
    begin(&writer, out, PT_RESPONSE, id);
    put(&writer, &pt_refusal_schema, refusal);
    put(&writer, NULL, NULL);
    return end(&writer);
}
