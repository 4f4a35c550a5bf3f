#include "device/transfer.h"

#include <string.h>
#include <sys/stat.h>

static bool upload_send_more(struct pt_operation *operation, struct pt_error *err)
{
    /* More than a socket takes at once, so that poll keeps asking for room. */
    const size_t ahead_bytes = (size_t)8 * PT_DATA_BYTES;
    struct pt_upload *upload = (struct pt_upload *)operation;
    pt_bytes *outgoing = &operation->runner->connection.link->outgoing;
    while (upload->left_bytes && outgoing->count < ahead_bytes) {
        uint8_t piece[PT_DATA_BYTES];
        size_t got = fread(piece, 1, PT_MIN(sizeof piece, upload->left_bytes), upload->file);
        if (!got || !pt_pack_record(outgoing, PT_RECORD(DATA, .data.bytes = {piece, got})))
            return PT_FAIL(err, "the capture could not be read to its end");
        upload->left_bytes -= got;
    }
    return true;
}

static bool upload_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_upload *upload = (struct pt_upload *)operation;
    const char *path = upload->path.text;
    struct stat status;
    char magic[sizeof "GFXR"] = "";
    if (operation->steps > 0)
        return upload->kept || PT_FAIL(err, "the agent did not say where it keeps the capture");
    upload->file = fopen(path, "rbe");
    if (!upload->file || fstat(fileno(upload->file), &status) != 0)
        return PT_FAIL_ERRNO(err, "cannot read %s", path);
    if (!pt_file_first_line(path, magic, sizeof magic) || strcmp(magic, "GFXR") != 0)
        return PT_FAIL(err, "%s is not a GFXReconstruct capture", path);
    upload->left_bytes = (uint64_t)status.st_size;
    const struct pt_transfer request = {(char *)pt_path_base(path), .bytes = upload->left_bytes};
    return pt_runner_ask(operation->runner, "store", &pt_transfer_schema, &request, err);
}

static enum pt_taking upload_take(struct pt_operation *operation, struct pt_record *record,
                                  struct pt_error *err)
{
    struct pt_upload *upload = (struct pt_upload *)operation;
    (void)err;
    if (record->type != PT_RECORD_KEPT)
        return PT_PASSED;
    upload->path = pt_path_of("%s", record->as.kept.path);
    upload->kept = true;
    return PT_TAKEN;
}

static void upload_end(struct pt_operation *operation, const struct pt_result *result)
{
    FILE *file = ((struct pt_upload *)operation)->file;
    (void)result;
    if (file)
        fclose(file);
}

void pt_upload_start(struct pt_upload *upload, struct pt_runner *runner, const char *path)
{
    static const struct pt_operation_ops ops = {
        .step = upload_step, .take = upload_take, .send_more = upload_send_more, .end = upload_end};
    *upload = (struct pt_upload){.path = pt_path_of("%s", path)};
    pt_runner_start(runner, &upload->operation, &ops);
}

static bool download_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_download *download = (struct pt_download *)operation;
    if (operation->steps > 0)
        return pt_draft_commit(download->draft, err);
    if (download->as_renderdoc)
        return pt_runner_ask(operation->runner, "renderdoc", &pt_target_schema, &download->capture,
                             err);
    return pt_runner_ask(
        operation->runner, "fetch", &pt_transfer_schema,
        &(struct pt_transfer){download->capture.capture, .expected = download->capture.expected},
        err);
}

static enum pt_taking download_take(struct pt_operation *operation, struct pt_record *record,
                                    struct pt_error *err)
{
    if (record->type != PT_RECORD_DATA)
        return PT_PASSED;
    return pt_taken_if(
        pt_draft_write(((struct pt_download *)operation)->draft, &record->as.data.bytes, err));
}

void pt_download_start(struct pt_download *download, struct pt_runner *runner,
                       const struct pt_target *capture, bool as_renderdoc, struct pt_draft *draft)
{
    static const struct pt_operation_ops ops = {.step = download_step, .take = download_take};
    *download =
        (struct pt_download){.draft = draft, .as_renderdoc = as_renderdoc, .capture = *capture};
    pt_runner_start(runner, &download->operation, &ops);
}
