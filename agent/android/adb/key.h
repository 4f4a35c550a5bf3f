/* The user's adb key, which adb and passtime share. */
#ifndef PT_ADB_KEY_H
#define PT_ADB_KEY_H
#include "base/error.h"
#include "base/vec.h"

#include <openssl/types.h>

#define PT_ADB_TOKEN_BYTES 20
#define PT_ADB_KEY_BYTES 256

/* Reads adbkey in $ANDROID_USER_HOME or ~/.android, and makes it first if there is none. Free it
 * with EVP_PKEY_free. NULL, with *err set, on failure. */
EVP_PKEY *pt_adb_key_load(struct pt_error *err);
bool pt_adb_key_sign(EVP_PKEY *key, const uint8_t token[PT_ADB_TOKEN_BYTES],
                     uint8_t signature[PT_ADB_KEY_BYTES], struct pt_error *err);
/* Appends the public key as a device stores it, with the user's name and a NUL. */
bool pt_adb_key_public(const EVP_PKEY *key, pt_bytes *line, struct pt_error *err);
#endif
