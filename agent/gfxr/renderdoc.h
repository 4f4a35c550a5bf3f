/* Export to RenderDoc. Each call blocks, and gives up when cancelled. */
#ifndef PT_AGENT_RENDERDOC_H
#define PT_AGENT_RENDERDOC_H
#include "wire/protocol.h"

/* The method: replays the frame under RenderDoc, and sends the .rdc file. */
bool pt_agent_renderdoc(const struct pt_target *target, struct pt_error *err);
/* Appends the device extensions that a driver here offers and the installed RenderDoc lacks. */
bool pt_renderdoc_hidden(pt_strings *extensions, struct pt_error *err);
#endif
