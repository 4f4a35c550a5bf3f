#include "agent/android/adb/handshake.h"

#include "agent/android/adb/io.h"
#include "agent/android/adb/key.h"
#include "base/clock.h"

#include <openssl/evp.h>

enum {
    AUTH_TOKEN = 1,
    AUTH_SIGNATURE,
    AUTH_PUBLIC_KEY,
    LEAST_PAYLOAD = 4096, /* that every adbd takes */
    MOST_MESSAGES = 64,   /* an earlier connection may have left some in a USB device */
};

struct greeting {
    int wire;
    EVP_PKEY *key;
    unsigned tokens;
    struct pt_adb_header header;
    pt_bytes payload; /* with an uncounted NUL */
};

static bool send_message(int wire, struct pt_adb_header header, const void *payload,
                         struct pt_error *err)
{
    uint8_t bytes[PT_ADB_HEADER_BYTES];
    pt_adb_header_pack(header, payload, bytes);
    return pt_adb_send(wire, bytes, sizeof bytes, err) &&
           pt_adb_send(wire, payload, header.length, err);
}

static bool receive_message(struct greeting *greeting, struct pt_error *err)
{
    uint8_t bytes[PT_ADB_HEADER_BYTES];
    if (!pt_adb_receive(greeting->wire, bytes, sizeof bytes, err) ||
        !pt_adb_header_parse(bytes, &greeting->header, err))
        return false;
    if (!PT_RESERVE(&greeting->payload, greeting->header.length + 1))
        return PT_FAIL_MEMORY(err);
    greeting->payload.items[greeting->header.length] = '\0';
    return pt_adb_receive(greeting->wire, greeting->payload.items, greeting->header.length, err);
}

static bool offer_key(const struct greeting *greeting, struct pt_error *err)
{
    struct pollfd answer = {greeting->wire, POLLIN, 0};
    pt_bytes line = {0};
    bool ok = pt_adb_key_public(greeting->key, &line, err) &&
              send_message(greeting->wire,
                           (struct pt_adb_header){PT_ADB_AUTH, AUTH_PUBLIC_KEY,
                                                  .length = (uint32_t)line.count},
                           line.items, err);
    PT_VEC_FREE(&line);
    if (ok)
        pt_adb_say(PT_ADB_ASK_TO_ALLOW);
    return ok &&
           pt_adb_await(&answer, pt_now_ns() + (pt_adb_patience.for_user_s + 1) * PT_SECOND, err) &&
           (answer.revents || PT_FAIL(err, PT_ADB_UNAUTHORIZED));
}

/* A second token says that the device does not know our key. */
static bool answer_token(struct greeting *greeting, struct pt_error *err)
{
    uint8_t signature[PT_ADB_KEY_BYTES];
    if (greeting->header.length != PT_ADB_TOKEN_BYTES)
        return PT_FAIL(err, "it sent a token of %u bytes", greeting->header.length);
    if (++greeting->tokens > 2)
        return PT_FAIL(err, PT_ADB_UNAUTHORIZED);
    if (greeting->tokens == 2)
        return offer_key(greeting, err);
    return (greeting->key = pt_adb_key_load(err)) &&
           pt_adb_key_sign(greeting->key, greeting->payload.items, signature, err) &&
           send_message(
               greeting->wire,
               (struct pt_adb_header){PT_ADB_AUTH, AUTH_SIGNATURE, .length = sizeof signature},
               signature, err);
}

static bool await_banner(struct greeting *greeting, struct pt_error *err)
{
    const struct pt_adb_header *header = &greeting->header;
    for (int count = 0; count < MOST_MESSAGES; count++) {
        if (!receive_message(greeting, err)) {
            pt_error_prefix(err, "%s",
                            greeting->tokens > 1 ? PT_ADB_UNAUTHORIZED
                                                 : "it is offline; plug it in again, or turn its "
                                                   "USB debugging off and on");
            return false;
        }
        if (header->command == PT_ADB_CNXN)
            return true;
        if (header->command == PT_ADB_STLS)
            return PT_FAIL(err, "it uses wireless debugging, which needs adb's own server; "
                                "install adb, and pair with `adb pair`");
        if (header->command == PT_ADB_AUTH && header->arg0 == AUTH_TOKEN &&
            !answer_token(greeting, err))
            return false;
    }
    return PT_FAIL(err, "it does not answer the ADB handshake; plug it in again");
}

bool pt_adb_handshake(int wire, struct pt_adb_terms *terms, struct pt_error *err)
{
    static const char banner[] = "host::features=shell_v2";
    struct greeting greeting = {.wire = wire};
    bool ok = send_message(wire,
                           (struct pt_adb_header){PT_ADB_CNXN, PT_ADB_VERSION, PT_ADB_MAX_PAYLOAD,
                                                  sizeof banner - 1},
                           banner, err) &&
              await_banner(&greeting, err);
    *terms = (struct pt_adb_terms){
        PT_MIN(PT_MAX(greeting.header.arg1, (uint32_t)LEAST_PAYLOAD), PT_ADB_MAX_PAYLOAD),
        ok && pt_adb_has_feature((char *)greeting.payload.items, "shell_v2"),
        greeting.header.command == PT_ADB_STLS};
    EVP_PKEY_free(greeting.key);
    PT_VEC_FREE(&greeting.payload);
    return ok;
}
