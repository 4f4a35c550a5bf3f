/* The screen that shows a trend. */
#ifndef PT_TUI_TREND_TREND_H
#define PT_TUI_TREND_TREND_H
#include "analysis/trend.h"
#include "tui/common/ui.h"

/* Shows it until the user quits. See pt_tui_view for the rest. */
bool pt_tui_trend(const struct pt_trend *trend, bool ascii, struct pt_error *err);
/* The same on top of another screen. */
bool pt_trend_show(struct pt_ui *ui, const struct pt_trend *trend, struct pt_error *err);
#endif
