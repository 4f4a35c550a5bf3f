#ifndef PT_AGENT_GFXR_NAMES_H
#define PT_AGENT_GFXR_NAMES_H

#define PT_CAPTURE_LAYER "VK_LAYER_LUNARG_gfxreconstruct"
#endif
