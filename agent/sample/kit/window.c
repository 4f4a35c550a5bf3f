#include "agent/sample/kit/window.h"

#include <stdlib.h>
#include <string.h>
#include <xcb/xcb.h>

#include <vulkan/vulkan_xcb.h>

#include "agent/sample/kit/fail.h"
#include "agent/sample/kit/library.h"

static struct kit_library xcb = {.file = "libxcb.so.1", .debian_package = "libxcb1"};
#define XCB(name) KIT_FUNCTION(&xcb, xcb_##name)

enum {
    SENT_BY_CLIENT = 0x80
}; /* a flag in an event's response_type */

struct kit_window {
    xcb_connection_t *connection;
    xcb_window_t id;
    xcb_atom_t delete_message;
    VkExtent2D size;
};

static xcb_atom_t find_atom(xcb_connection_t *connection, const char *name)
{
    xcb_intern_atom_cookie_t cookie = XCB(intern_atom)(connection, 0, (uint16_t)strlen(name), name);
    xcb_intern_atom_reply_t *reply = XCB(intern_atom_reply)(connection, cookie, NULL);
    xcb_atom_t atom = reply ? reply->atom : XCB_ATOM_NONE;
    free(reply);
    return atom;
}

struct kit_window *kit_window_open(const char *title, VkExtent2D size)
{
    int screen_index;
    xcb_connection_t *connection = XCB(connect)(NULL, &screen_index);
    if (XCB(connection_has_error)(connection))
        kit_exit(KIT_FAILED, "cannot open the display that DISPLAY names; pass --headless to run "
                             "without a window");
    xcb_screen_iterator_t screens = XCB(setup_roots_iterator)(XCB(get_setup)(connection));
    while (screen_index-- > 0)
        XCB(screen_next)(&screens);

    struct kit_window *window = kit_calloc(1, sizeof *window);
    *window = (struct kit_window){
        .connection = connection,
        .id = XCB(generate_id)(connection),
        .delete_message = find_atom(connection, "WM_DELETE_WINDOW"),
        .size = size,
    };
    const uint32_t events = XCB_EVENT_MASK_STRUCTURE_NOTIFY;
    XCB(create_window)
    (connection, XCB_COPY_FROM_PARENT, window->id, screens.data->root, 0, 0, (uint16_t)size.width,
     (uint16_t)size.height, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, screens.data->root_visual,
     XCB_CW_EVENT_MASK, &events);
    XCB(change_property)
    (connection, XCB_PROP_MODE_REPLACE, window->id, XCB_ATOM_WM_NAME, XCB_ATOM_STRING, 8,
     (uint32_t)strlen(title), title);
    XCB(change_property)
    (connection, XCB_PROP_MODE_REPLACE, window->id, find_atom(connection, "WM_PROTOCOLS"),
     XCB_ATOM_ATOM, 32, 1, &window->delete_message);
    XCB(map_window)(connection, window->id);
    /* A round trip, so that the window exists for other connections too. */
    free(XCB(get_input_focus_reply)(connection, XCB(get_input_focus)(connection), NULL));
    return window;
}

void kit_window_close(struct kit_window *window)
{
    if (!window)
        return;
    XCB(disconnect)(window->connection);
    free(window);
}

uint32_t kit_window_id(const struct kit_window *window)
{
    return window->id;
}

VkSurfaceKHR kit_window_create_surface(const struct kit_window *window, VkInstance instance)
{
    const VkXcbSurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR,
        .connection = window->connection,
        .window = window->id,
    };
    VkSurfaceKHR surface;
    KIT_CHECK(vkCreateXcbSurfaceKHR(instance, &info, NULL, &surface));
    return surface;
}

static bool closes(const struct kit_window *window, const xcb_generic_event_t *event)
{
    int type = event->response_type & ~SENT_BY_CLIENT;
    if (type == XCB_CLIENT_MESSAGE)
        return ((const xcb_client_message_event_t *)event)->data.data32[0] ==
               window->delete_message;
    return type == XCB_DESTROY_NOTIFY;
}

bool kit_window_poll(struct kit_window *window, bool *resized)
{
    bool open = true;
    for (xcb_generic_event_t *event; (event = XCB(poll_for_event)(window->connection));) {
        if (closes(window, event))
            open = false;
        if ((event->response_type & ~SENT_BY_CLIENT) == XCB_CONFIGURE_NOTIFY) {
            const xcb_configure_notify_event_t *now = (const xcb_configure_notify_event_t *)event;
            if (now->width != window->size.width || now->height != window->size.height)
                *resized = true;
            window->size = (VkExtent2D){now->width, now->height};
        }
        free(event);
    }
    return open && !XCB(connection_has_error)(window->connection);
}
