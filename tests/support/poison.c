/* poison IN OUT DEVICE MACHINE: copies a profile as someone else might have made it. It names that
 * device and machine, its Counters task has failed, and every other string is wrapped in a formula,
 * shell commands and escape sequences. */
#include "store/store.h"
#include "tests/support/chunks.h"
#include "wire/rpc.h"

#include <stdio.h>
#include <string.h>

static void replace(char **string, const char *before, const char *middle, const char *after)
{
    char *old = *string;
    if (asprintf(string, "%s%s%s", before, middle, after) < 0)
        abort();
    free(old);
}

static void poison(const struct pt_schema *schema, char *object)
{
    for (const struct pt_field *field = schema->fields; field->key; field++) {
        PT_VEC(char) values = {object + field->offset, .count = 1};
        if (field->list)
            memcpy(&values, object + field->offset, sizeof values);
        for (size_t i = 0; i < values.count; i++) {
            char **string = (char **)(void *)values.items + i;
            if (field->type == PT_FIELD_STRUCT)
                poison(field->schema, values.items + i * field->schema->size);
            else if (field->type == PT_FIELD_STRING || field->type == PT_FIELD_TEXT)
                replace(string, "=\033]0;owned\a\302\2336n", *string, ";trap$(trap)`trap`\r\n@1%n");
        }
    }
}

static void change(struct pt_record *record, const char *device, const char *machine)
{
    poison(pt_record_kinds[record->type].schema, (char *)&record->as);
    if (record->type == PT_RECORD_SETTINGS) {
        struct pt_settings *settings = &record->as.settings;
        replace(&settings->device, "", device, "");
        settings->target.sample = false;
        pt_strings_free(&settings->target.argv);
        pt_strings_add(&settings->target.argv, "trap");
    } else if (record->type == PT_RECORD_MACHINE) {
        replace(&record->as.machine.name, "", machine, "");
    } else if (record->type == PT_RECORD_TASK && record->as.task.task == PT_TASK_COUNTERS &&
               record->as.task.state == PT_TASK_DONE) {
        record->as.task.state = PT_TASK_FAILED;
    }
}

int main(int argc, char **argv)
{
    struct pt_error err = {"usage: poison IN OUT DEVICE MACHINE"};
    struct pt_reader reader = {0};
    pt_bytes records = {0};
    bool ok = argc == 5 && chunks_unpack(argv[1], &reader.bytes, &err);
    for (struct pt_record record;
         ok && pt_reader_next_record(&reader, &record, &err) == PT_READ_MESSAGE;) {
        change(&record, argv[3], argv[4]);
        ok = pt_pack_record(&records, &record);
        pt_record_free(&record);
    }
    ok = ok && pt_store_create(argv[2], true, &records, &err) >= 0;
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    pt_reader_free(&reader);
    PT_VEC_FREE(&records);
    return !ok;
}
