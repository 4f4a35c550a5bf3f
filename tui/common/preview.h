/* The thumbnail of an app that is running. */
#ifndef PT_TUI_COMMON_PREVIEW_H
#define PT_TUI_COMMON_PREVIEW_H
#include "tasks/session.h"
#include "tui/common/draw.h"

/* The columns and rows that it fills of so many; none if the session has none. */
struct pt_rect pt_preview_size(const struct pt_session *session, int columns, int rows);
/* The picture, or why there is none. An old one says its age. */
void pt_preview_draw(const struct pt_session *session, struct pt_rect area);
#endif
