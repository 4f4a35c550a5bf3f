/* Has RenderDoc, whose layer is below ours, capture the frame. */
#ifndef PT_LAYER_RENDERDOC_H
#define PT_LAYER_RENDERDOC_H

/* Names the folder that has a link to RenderDoc's library, and that gets the .rdc file. */
#define PT_RENDERDOC_VARIABLE "PASSTIME_RENDERDOC"
#define PT_RENDERDOC_LIBRARY "librenderdoc.so"
/* The export of our library that a manifest names to load RenderDoc's layer through it. */
#define PT_RENDERDOC_ENTRY "pt_negotiate_for_renderdoc"

struct pt_instance;

/* Neither does anything unless the job asks for RenderDoc. */
void pt_renderdoc_begin(const struct pt_instance *instance);
void pt_renderdoc_end(const struct pt_instance *instance);
#endif
