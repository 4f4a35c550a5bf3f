/* edit-capture IN OUT [OTHER]: copies a profile, and gives it the capture of the profile OTHER.
 * Without that, the copy is as passtime 0.1.0 saved one: with no hash and no record of a launch. */
#include "store/store.h"
#include "tests/support/chunks.h"
#include "wire/rpc.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    struct pt_error err = {"usage: edit-capture IN OUT [OTHER]"};
    struct pt_reader reader = {0};
    pt_bytes records = {0};
    struct pt_profile *other = argc == 4 ? pt_store_load(argv[3], &err) : NULL;
    bool ok = (argc == 3 || other) && chunks_unpack(argv[1], &reader.bytes, &err);
    for (struct pt_record record;
         ok && pt_reader_next_record(&reader, &record, &err) == PT_READ_MESSAGE;) {
        if (record.type == PT_RECORD_CAPTURE)
            *record.as.capture.hash = '\0';
        if (other && record.type == PT_RECORD_CAPTURE)
            ok = pt_pack_record(&records, PT_RECORD(CAPTURE, .capture = other->capture));
        else if (other || record.type != PT_RECORD_HELD)
            ok = pt_pack_record(&records, &record);
        pt_record_free(&record);
    }
    ok = ok && pt_store_create(argv[2], true, &records, &err) >= 0;
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    pt_profile_free(other);
    pt_reader_free(&reader);
    PT_VEC_FREE(&records);
    return !ok;
}
