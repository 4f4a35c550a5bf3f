/* A stage's name in little room. */
#ifndef PT_REPORT_SHORT_NAME_H
#define PT_REPORT_SHORT_NAME_H
#include "analysis/summary.h"
#include "report/cells.h"

/* As pt_cells_shorten, but it keeps the places where the name parts from the frame's other ones. */
struct pt_line pt_short_name(const struct pt_stage *stage, int cells, bool ascii);
#endif
