/* How the agent has RenderDoc's layer loaded below ours. */
#ifndef PT_LAYER_RENDERDOC_H
#define PT_LAYER_RENDERDOC_H

/* Names the folder that has a link to RenderDoc's library, and that gets the .rdc file. */
#define PT_RENDERDOC_VARIABLE "PASSTIME_RENDERDOC"
#define PT_RENDERDOC_LIBRARY "librenderdoc.so"
/* The export of our library that a manifest names to load RenderDoc's layer through it. */
#define PT_RENDERDOC_ENTRY "pt_negotiate_for_renderdoc"
#endif
