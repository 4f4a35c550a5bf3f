/* Files between this machine and the device, in constant memory. */
#include "session/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_free(const struct pt_download *download, struct pt_error *err)
{
    struct stat status;
    if (stat(download->path.text, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return PT_FAIL(err, "%s is not a regular file", download->path.text);
    return download->replace ||
           PT_FAIL(err, "%s exists; choose another name, or add --force", download->path.text);
}

bool pt_download_begin(struct pt_download *download, enum pt_export what, const char *path,
                       bool replace, struct pt_error *err)
{
    *download = (struct pt_download){what, pt_path_of("%s", path), pt_store_draft_path(path),
                                     replace, NULL};
    if (!is_free(download, err))
        return false;
    download->file = fopen(download->draft.text, "wbxe");
    return download->file || PT_FAIL_ERRNO(err, "cannot write %s", path);
}

bool pt_download_write(struct pt_download *download, const pt_bytes *piece, struct pt_error *err)
{
    return !piece->count || fwrite(piece->items, 1, piece->count, download->file) == piece->count ||
           PT_FAIL_ERRNO(err, "cannot write %s", download->path.text);
}

bool pt_download_commit(struct pt_download *download, struct pt_error *err)
{
    struct pt_path whole;
    if (!is_free(download, err))
        return false;
    if (fflush(download->file) != 0 || ferror(download->file))
        return PT_FAIL_ERRNO(err, "cannot write %s", download->path.text);
    if (!pt_store_publish(fileno(download->file), download->draft.text, download->path.text,
                          download->replace, err)) {
        pt_error_prefix(err, "cannot write %s", download->path.text);
        return false;
    }
    if (!realpath(download->path.text, whole.text))
        return PT_FAIL_ERRNO(err, "cannot find %s", download->path.text);
    download->path = whole;
    return true;
}

void pt_download_drop(struct pt_download *download)
{
    if (!download->file)
        return;
    fclose(download->file);
    download->file = NULL;
    unlink(download->draft.text);
}

bool pt_upload_begin(struct pt_upload *upload, struct pt_connection *connection, const char *path,
                     struct pt_error *err)
{
    struct stat status;
    char magic[sizeof "GFXR"] = "";
    *upload = (struct pt_upload){.file = fopen(path, "rbe")};
    if (!upload->file || fstat(fileno(upload->file), &status) != 0)
        return PT_FAIL_ERRNO(err, "cannot read %s", path);
    if (!pt_file_first_line(path, magic, sizeof magic) || strcmp(magic, "GFXR") != 0)
        return PT_FAIL(err, "%s is not a GFXReconstruct capture", path);
    upload->left_bytes = (uint64_t)status.st_size;
    struct pt_transfer request = {(char *)pt_path_base(path), upload->left_bytes};
    return pt_connection_ask(connection, "store", &pt_transfer_schema, &request, err) &&
           pt_upload_continue(upload, connection, err);
}

bool pt_upload_continue(struct pt_upload *upload, struct pt_connection *connection,
                        struct pt_error *err)
{
    /* More than a socket takes at once, so that poll keeps asking for room. */
    const size_t ahead_bytes = (size_t)8 * PT_DATA_BYTES;
    while (upload->file && connection->link->outgoing.count < ahead_bytes) {
        uint8_t piece[PT_DATA_BYTES];
        size_t got = fread(piece, 1, PT_MIN(sizeof piece, upload->left_bytes), upload->file);
        if (!got || !pt_pack_record(&connection->link->outgoing,
                                    PT_RECORD(DATA, .data.bytes = {piece, got})))
            return PT_FAIL(err, "the capture could not be read to its end");
        upload->left_bytes -= got;
        if (!upload->left_bytes)
            pt_upload_drop(upload);
    }
    return true;
}

void pt_upload_drop(struct pt_upload *upload)
{
    if (upload->file)
        fclose(upload->file);
    upload->file = NULL;
}
