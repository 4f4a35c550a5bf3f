/* Where an agent keeps its files. */
#ifndef PT_COMMON_FOLDERS_H
#define PT_COMMON_FOLDERS_H
#include "base/file.h"

/* Call it once. A failure is told by pt_work_folder, since some methods need no folder. */
void pt_folders_prepare(void);
void pt_work_folder_remove(void);

/* Where captures are kept. */
const char *pt_cache_folder(void);
/* A private folder inside it for temporary files, or NULL, with *err set, if there is none. */
const char *pt_work_folder(struct pt_error *err);
#endif
