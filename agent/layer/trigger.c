/* Starts a capture from inside the app. The capture layer sits above us and looks at its triggers
 * when a present has returned, so a trigger held from one present to the next is seen exactly once.
 * There are three ways, best first:
 *
 * 1. GFXRSetTrimmingState, which it exports since SDK 1.4.350.
 * 2. Answering its poll of the hotkey, where the dynamic linker lets us. This needs no display.
 * 3. Pressing the hotkey through XTEST, which the focused window sees too. */
#include "agent/layer/device.h"
#include "agent/layer/in_app.h"
#include "wire/protocol.h"

#include <dlfcn.h>
#include <link.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>
#include <xcb/xcb.h>

enum {
    F12_KEYSYM = 0xffc9 /* PT_HOTKEY */
};

static atomic_bool polled, held;
static atomic_bool has_x11_surface; /* the capture layer polls only such a window's display */

/* bool gfxrecon::util::Keyboard::GetKeyState(const std::string &key) */
__attribute__((visibility("default"))) bool
pt_answer_poll(void) __asm__("_ZN8gfxrecon4util8Keyboard11GetKeyStateERKNSt7__cxx1112basic_"
                             "stringIcSt11char_traitsIcESaIcEEE");

bool pt_answer_poll(void)
{
    polled = true;
    return held;
}

/* The loader opens layers from the bottom up, each out of the others' sight. */
void pt_trigger_prepare(void)
{
    Dl_info self;
    const char *trigger = pt_layer_job()->trigger;
    if (trigger && *trigger && dladdr(&held, &self))
        dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
}

static int note_name(struct dl_phdr_info *library, size_t size, void *names)
{
    (void)size;
    if (strstr(library->dlpi_name, "gfxreconstruct"))
        pt_strings_add(names, "%s", library->dlpi_name);
    return 0;
}

static bool set_exported(bool on)
{
    pt_strings names = {0};
    void (*set)(bool) = NULL;
    dl_iterate_phdr(note_name, &names);
    PT_EACH (name, &names) {
        void *library = set ? NULL : dlopen(*name, RTLD_LAZY | RTLD_NOLOAD);
        if (library) {
            set = (void (*)(bool))dlsym(library, "GFXRSetTrimmingState");
            dlclose(library);
        }
    }
    pt_strings_free(&names);
    if (set)
        set(on);
    return set;
}

/* Each of our X connections is our own, so that the app's sees no requests or errors of ours. */
static void *xcb, *xtest;
#define XCB(name) ((__typeof__(xcb_##name) *)dlsym(xcb, "xcb_" #name))

static xcb_keycode_t find_hotkey(xcb_connection_t *connection)
{
    const xcb_setup_t *setup = XCB(get_setup)(connection);
    int count = setup->max_keycode - setup->min_keycode + 1;
    xcb_get_keyboard_mapping_reply_t *map = XCB(get_keyboard_mapping_reply)(
        connection, XCB(get_keyboard_mapping)(connection, setup->min_keycode, (uint8_t)count),
        NULL);
    xcb_keycode_t code = 0;
    for (int i = 0; map && !code && i < count * map->keysyms_per_keycode; i++)
        if (((const xcb_keysym_t *)(map + 1))[i] == F12_KEYSYM)
            code = (xcb_keycode_t)(setup->min_keycode + i / map->keysyms_per_keycode);
    free(map);
    return code;
}

/* NULL, or why the key could not be moved. */
static const char *move_key(bool down)
{
    typedef xcb_void_cookie_t fake_input(xcb_connection_t *, uint8_t type, uint8_t key,
                                         uint32_t delay, xcb_window_t root, int16_t x, int16_t y,
                                         uint8_t device);
    static xcb_connection_t *connection;
    if (!has_x11_surface)
        return "this capture layer can be triggered only by a key in an X11 window, and the app "
               "has none. Run it on X11 or XWayland, install GFXReconstruct 1.4.350 or later, or "
               "use --frame.";
    if (!xtest && (xcb = dlopen("libxcb.so.1", RTLD_NOW)))
        xtest = dlopen("libxcb-xtest.so.0", RTLD_NOW);
    if (!xtest)
        return "this capture layer can be triggered only by a key, and libxcb-xtest is missing. "
               "Install it (on Debian: apt install libxcb-xtest0), or use --frame.";
    if (!connection)
        connection = XCB(connect)(NULL, NULL);
    const xcb_query_extension_reply_t *extension =
        XCB(get_extension_data)(connection, dlsym(xtest, "xcb_test_id"));
    xcb_keycode_t code = extension && extension->present ? find_hotkey(connection) : 0;
    if (!code)
        return "this capture layer can be triggered only by a key, and the X display lacks XTEST "
               "or an " PT_HOTKEY " key. Use --frame.";
    ((fake_input *)dlsym(xtest, "xcb_test_fake_input"))(
        connection, down ? XCB_KEY_PRESS : XCB_KEY_RELEASE, code, 0, XCB_NONE, 0, 0, 0);
    /* A round trip, so that the key has moved before the capture layer looks. */
    free(XCB(get_input_focus_reply)(connection, XCB(get_input_focus)(connection), NULL));
    return NULL;
}

static const char *hold(bool on)
{
    if (set_exported(on))
        return NULL;
    held = on;
    return polled ? NULL : move_key(on);
}

bool pt_trigger_serve(void)
{
    static bool holding;
    const char *trigger = pt_layer_job()->trigger;
    if (holding) {
        hold(false);
        holding = false;
    } else if (trigger && *trigger && unlink(trigger) == 0) {
        const char *obstacle = hold(true);
        holding = true;
        if (obstacle)
            pt_layer_notice(PT_NOTICE_INFO, "%s", obstacle);
    }
    return holding;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateXcbSurfaceKHR(VkInstance instance, const void *info,
                                                          const VkAllocationCallbacks *allocator,
                                                          VkSurfaceKHR *out)
{
    has_x11_surface = true;
    return pt_instance_of(instance)->create_xcb_surface(instance, info, allocator, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateXlibSurfaceKHR(VkInstance instance, const void *info,
                                                           const VkAllocationCallbacks *allocator,
                                                           VkSurfaceKHR *out)
{
    has_x11_surface = true;
    return pt_instance_of(instance)->create_xlib_surface(instance, info, allocator, out);
}

const struct pt_hook pt_trigger_hooks[] = {
    {"vkCreateXcbSurfaceKHR", (PFN_vkVoidFunction)CreateXcbSurfaceKHR},
    {"vkCreateXlibSurfaceKHR", (PFN_vkVoidFunction)CreateXlibSurfaceKHR},
    {0}};
