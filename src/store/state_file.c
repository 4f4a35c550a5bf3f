#include "store/state_file.h"

#include "base/file.h"
#include "wire/rpc.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool pt_state_pack(pt_bytes *out, const struct pt_schema *schema, const void *object)
{
    return pt_pack_notification(out, "state", schema, object);
}

bool pt_state_unpack(const pt_bytes *packed, const struct pt_schema *schema, void *object)
{
    struct pt_error unused;
    struct pt_reader reader = {0};
    struct pt_message message;
    bool ok = pt_reader_feed(&reader, packed->items, packed->count, &unused) &&
              pt_reader_next(&reader, &message, &unused) == PT_READ_MESSAGE &&
              pt_schema_unpack(schema, message.body, object, &unused);
    if (!ok)
        memset(object, 0, schema->size);
    pt_reader_free(&reader);
    return ok;
}

bool pt_state_load(const char *path, const struct pt_schema *schema, void *object)
{
    const size_t most_bytes = (size_t)4 << 20;
    struct pt_error unused;
    pt_bytes data = {0};
    if (!pt_file_read(path, most_bytes, &data, &unused))
        data.count = 0;
    bool ok = pt_state_unpack(&data, schema, object);
    PT_VEC_FREE(&data);
    return ok;
}

void pt_state_save(const char *path, const struct pt_schema *schema, const void *object)
{
    const struct pt_path folder = pt_path_of("%.*s", (int)(pt_path_base(path) - path), path);
    const struct pt_path draft = pt_path_of("%s.%d", path, getpid());
    struct pt_error unused;
    pt_bytes data = {0};
    if (*path && pt_folder_make(folder.text, &unused) && pt_state_pack(&data, schema, object) &&
        !(pt_file_write(draft.text, data.items, data.count, &unused) &&
          rename(draft.text, path) == 0))
        unlink(draft.text);
    PT_VEC_FREE(&data);
}
