#include "store/draft.h"

#include "store/inputs.h"
#include "store/store.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_free(const struct pt_draft *draft, struct pt_error *err)
{
    struct stat status;
    if (stat(draft->path.text, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return PT_FAIL(err, "%s is not a regular file", draft->path.text);
    return pt_inputs_allow_output(draft->path.text, err) &&
           (draft->replace ||
            PT_FAIL(err, "%s exists; choose another name, or add --force", draft->path.text));
}

bool pt_draft_begin(struct pt_draft *draft, const char *path, bool replace, struct pt_error *err)
{
    *draft = (struct pt_draft){pt_path_of("%s", path), pt_store_draft_path(path), replace, NULL};
    if (!is_free(draft, err))
        return false;
    draft->file = fopen(draft->temporary.text, "wbxe");
    return draft->file || PT_FAIL_ERRNO(err, "cannot write %s", path);
}

bool pt_draft_write(struct pt_draft *draft, const pt_bytes *piece, struct pt_error *err)
{
    return !piece->count || fwrite(piece->items, 1, piece->count, draft->file) == piece->count ||
           PT_FAIL_ERRNO(err, "cannot write %s", draft->path.text);
}

bool pt_draft_commit(struct pt_draft *draft, struct pt_error *err)
{
    struct pt_path whole;
    if (!is_free(draft, err))
        return false;
    if (fflush(draft->file) != 0 || ferror(draft->file))
        return PT_FAIL_ERRNO(err, "cannot write %s", draft->path.text);
    if (!pt_store_publish(fileno(draft->file), draft->temporary.text, draft->path.text,
                          draft->replace, err)) {
        pt_error_prefix(err, "cannot write %s", draft->path.text);
        return false;
    }
    if (!realpath(draft->path.text, whole.text))
        return PT_FAIL_ERRNO(err, "cannot find %s", draft->path.text);
    draft->path = whole;
    return true;
}

void pt_draft_drop(struct pt_draft *draft)
{
    if (!draft->file)
        return;
    fclose(draft->file);
    draft->file = NULL;
    unlink(draft->temporary.text);
}
