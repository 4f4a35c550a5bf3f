/* MessagePack-RPC framing, between bytes and messages. No I/O. */
#ifndef PT_WIRE_RPC_H
#define PT_WIRE_RPC_H
#include "wire/protocol.h"
#include "wire/scan.h"

enum pt_message_type {
    PT_REQUEST,
    PT_RESPONSE,
    PT_NOTIFICATION,
};

/* Points into its reader, until the reader's next call. */
struct pt_message {
    enum pt_message_type type;
    uint32_t id;                  /* not in a notification */
    const msgpack_object *method; /* not in a response */
    const msgpack_object *body;   /* the argument or the result; NULL if there is none */
    const msgpack_object *error;  /* NULL unless a response refuses */
};

/* All zeroes is ready for use. */
struct pt_reader {
    pt_bytes bytes;
    size_t start; /* of the next message */
    struct pt_scan scan;
    msgpack_unpacked current;
};

bool pt_reader_feed(struct pt_reader *reader, const void *data, size_t size, struct pt_error *err);
enum pt_read pt_reader_next(struct pt_reader *reader, struct pt_message *out, struct pt_error *err);
/* Whether it holds the start of a message. */
bool pt_reader_unfinished(const struct pt_reader *reader);
void pt_reader_free(struct pt_reader *reader);

/* Unpacks the next message as a record, which the caller frees. A notification of a later
 * version has the type PT_RECORD_UNKNOWN. */
enum pt_read pt_reader_next_record(struct pt_reader *reader, struct pt_record *out,
                                   struct pt_error *err);
/* Feeds what the layer has written, and lends `take` each whole record that this version knows. */
bool pt_reader_feed_records(struct pt_reader *reader, const void *data, size_t size,
                            void (*take)(void *context, const struct pt_record *record),
                            void *context, struct pt_error *err);
bool pt_record_unpack(const struct pt_message *message, struct pt_record *out,
                      struct pt_error *err);

/* Each appends one message, or nothing when out of memory. A NULL schema packs nil. */
bool pt_pack_request(pt_bytes *out, uint32_t id, const char *method, const struct pt_schema *schema,
                     const void *argument);
bool pt_pack_result(pt_bytes *out, uint32_t id, const struct pt_schema *schema, const void *result);
bool pt_pack_refusal(pt_bytes *out, uint32_t id, const struct pt_refusal *refusal);
bool pt_pack_notification(pt_bytes *out, const char *method, const struct pt_schema *schema,
                          const void *argument);
bool pt_pack_record(pt_bytes *out, const struct pt_record *record);
#endif
