#include "agent/android/adb/key.h"

#include "agent/android/adb/io.h"
#include "base/endian.h"
#include "base/file.h"
#include "base/xdg.h"

#include <errno.h>
#include <openssl/core_names.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>
#include <pwd.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum {
    KEY_BITS = 8 * PT_ADB_KEY_BYTES,
    PUBLIC_BYTES = 4 + 4 + 2 * PT_ADB_KEY_BYTES + 4,
};

/* A link gives it its name, so that a key which adb made meanwhile is never replaced. */
static bool make_key(const char *folder, const char *path, struct pt_error *err)
{
    if (!pt_folder_make(folder, err))
        return false;
    struct pt_path draft = pt_path_of("%s.XXXXXX", path);
    FILE *file = fdopen(mkstemp(draft.text), "w");
    if (!file)
        return PT_FAIL_ERRNO(err, "cannot make an adb key in %s", folder);
    EVP_PKEY *key = EVP_RSA_gen(KEY_BITS);
    bool written = key && PEM_write_PrivateKey(file, key, NULL, NULL, 0, NULL, NULL);
    bool ok = (fclose(file) == 0 && written && (link(draft.text, path) == 0 || errno == EEXIST)) ||
              PT_FAIL_ERRNO(err, "cannot write the adb key %s", path);
    unlink(draft.text);
    EVP_PKEY_free(key);
    if (ok)
        pt_adb_say(pt_path_of("made the adb key %s", path).text);
    return ok;
}

EVP_PKEY *pt_adb_key_load(struct pt_error *err)
{
    const char *given = getenv("ANDROID_USER_HOME");
    struct pt_path folder =
        given && *given ? pt_path_of("%s", given) : pt_path_of("%s/.android", pt_home_folder());
    struct pt_path path = pt_path_of("%s/adbkey", folder.text);
    if (access(path.text, F_OK) != 0 && !make_key(folder.text, path.text, err))
        return NULL;
    FILE *file = fopen(path.text, "r");
    if (!file) {
        pt_error_errno(err, "cannot read the adb key %s", path.text);
        return NULL;
    }
    EVP_PKEY *key = PEM_read_PrivateKey(file, NULL, NULL, ""); /* "" asks for no pass phrase */
    fclose(file);
    if (key && EVP_PKEY_is_a(key, "RSA") && EVP_PKEY_get_bits(key) == KEY_BITS)
        return key;
    EVP_PKEY_free(key);
    pt_error_set(err, "%s is not an RSA key of %d bits; move it away, and a new one will be made",
                 path.text, KEY_BITS);
    return NULL;
}

/* The token stands in the place of a finished SHA-1 digest. */
bool pt_adb_key_sign(EVP_PKEY *key, const uint8_t token[PT_ADB_TOKEN_BYTES],
                     uint8_t signature[PT_ADB_KEY_BYTES], struct pt_error *err)
{
    size_t size = PT_ADB_KEY_BYTES;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(key, NULL);
    bool ok = context && EVP_PKEY_sign_init(context) > 0 &&
              EVP_PKEY_CTX_set_signature_md(context, EVP_sha1()) > 0 &&
              EVP_PKEY_sign(context, signature, &size, token, PT_ADB_TOKEN_BYTES) > 0;
    EVP_PKEY_CTX_free(context);
    return ok || PT_FAIL(err, "this system's OpenSSL refuses SHA-1 signatures, which ADB needs; "
                              "run `adb start-server`, and passtime will go through that");
}

/* The modulus comes with the two constants of Montgomery multiplication. */
static bool pack_public(const EVP_PKEY *key, uint8_t out[PUBLIC_BYTES])
{
    uint8_t *modulus = out + 8, *square = modulus + PT_ADB_KEY_BYTES;
    BIGNUM *n = NULL, *e = NULL, *r = BN_new();
    BN_CTX *context = BN_CTX_new();
    bool ok = r && context && EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_RSA_N, &n) &&
              EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_RSA_E, &e) &&
              BN_set_bit(r, 2 * KEY_BITS) && BN_mod(r, r, n, context) &&
              BN_bn2lebinpad(n, modulus, PT_ADB_KEY_BYTES) > 0 &&
              BN_bn2lebinpad(r, square, PT_ADB_KEY_BYTES) > 0 &&
              BN_bn2lebinpad(e, square + PT_ADB_KEY_BYTES, 4) > 0;
    if (ok) {
        uint32_t low = pt_get_u32(modulus), inverse = low;
        for (int step = 0; step < 4; step++) /* each doubles the bits that are right */
            inverse *= 2 - low * inverse;
        pt_put_u32(out, PT_ADB_KEY_BYTES / 4);
        pt_put_u32(out + 4, -inverse);
    }
    BN_CTX_free(context);
    BN_free(n);
    BN_free(e);
    BN_free(r);
    return ok;
}

bool pt_adb_key_public(const EVP_PKEY *key, pt_bytes *line, struct pt_error *err)
{
    uint8_t packed[PUBLIC_BYTES], text[2 * PUBLIC_BYTES];
    if (!pack_public(key, packed))
        return PT_FAIL_MEMORY(err);
    EVP_EncodeBlock(text, packed, sizeof packed);
    struct utsname here;
    uname(&here);
    const struct passwd *user = getpwuid(getuid());
    struct pt_path whole =
        pt_path_of("%s %s@%s", (char *)text, user ? user->pw_name : "unknown", here.nodename);
    return pt_bytes_append(line, whole.text, strlen(whole.text) + 1) || PT_FAIL_MEMORY(err);
}
