#include "tui/common/graphics.h"

#include "base/base64.h"
#include "base/file.h"
#include "tui/common/terminal.h"

#include <curses.h>

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <zlib.h>

#undef PACKAGE_VERSION /* sixel.h defines its own */
#include <sixel.h>

#define KITTY_QUERY "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define KITTY_DELETE "\033_Ga=d,d=I,i=32,q=2\033\\"

void pt_graphics_ask(struct pt_graphics *graphics)
{
    const char *term = termname(), *wanted = getenv("PASSTIME_GRAPHICS");
    if (graphics->asked || pt_theme.ascii || !pt_theme.colour || strncmp(term, "linux", 5) == 0 ||
        (wanted && strcasecmp(wanted, "off") == 0))
        return;
    graphics->asked = true;
    /* A multiplexer would take the query for a new title, and may claim sixel that it cannot pass
     * on. */
    if (!getenv("TMUX") && strncmp(term, "screen", 6) != 0 && strncmp(term, "tmux", 4) != 0)
        pt_terminal_send(KITTY_QUERY "\033[16t\033[c");
}

void pt_graphics_take_answer(struct pt_graphics *graphics, const char *answer)
{
    if (!graphics->asked)
        return;
    if (strncmp(answer, "_Gi=31;OK", 9) == 0) {
        pt_graphics_hide(graphics); /* one may have gone out as sixel already */
        graphics->protocol = PT_PIXELS_KITTY;
    } else if (strncmp(answer, "[?", 2) == 0 && (strstr(answer, ";4;") || strstr(answer, ";4c"))) {
        graphics->protocol = PT_MAX(graphics->protocol, PT_PIXELS_SIXEL);
    } else if (strncmp(answer, "[6;", 3) == 0) {
        char *rest;
        graphics->cell_height = pt_clamp((int)strtol(answer + 3, &rest, 10), 0, 128);
        graphics->cell_width = pt_clamp(*rest ? (int)strtol(rest + 1, NULL, 10) : 0, 0, 64);
    }
}

void pt_graphics_hide(struct pt_graphics *graphics)
{
    if (!graphics->shown.rgb)
        return;
    graphics->shown.rgb = NULL;
    if (graphics->protocol == PT_PIXELS_KITTY)
        pt_terminal_send(KITTY_DELETE);
    else /* ncurses does not know which cells the image covered */
        clearok(curscr, TRUE);
}

static int write_sixel(char *data, int size, void *unused)
{
    (void)unused;
    return pt_write_all(STDOUT_FILENO, data, (size_t)size) ? size : -1;
}

static void send_sixel(uint8_t *rgb, int width, int height)
{
    sixel_output_t *output = NULL;
    sixel_dither_t *dither = NULL;
    if (SIXEL_SUCCEEDED(sixel_output_new(&output, write_sixel, NULL, NULL)) &&
        SIXEL_SUCCEEDED(sixel_dither_new(&dither, 256, NULL)) &&
        SIXEL_SUCCEEDED(sixel_dither_initialize(dither, rgb, width, height,
                                                SIXEL_PIXELFORMAT_RGB888, SIXEL_LARGE_AUTO,
                                                SIXEL_REP_AUTO, SIXEL_QUALITY_HIGH)))
        sixel_encode(rgb, width, height, 3, dither, output);
    sixel_dither_unref(dither);
    sixel_output_unref(output);
}

/* The protocol takes base64 in pieces of at most 4096 characters. */
static void send_kitty(const uint8_t *rgb, int width, int height, struct pt_rect area)
{
    uLong plain_size = 3 * (uLong)width * (uLong)height, size = compressBound(plain_size);
    uint8_t *packed = malloc(size);
    if (packed && compress2(packed, &size, rgb, plain_size, Z_BEST_SPEED) == Z_OK) {
        dprintf(STDOUT_FILENO, "\033_Ga=T,i=32,q=2,C=1,f=24,o=z,s=%d,v=%d,c=%d,r=%d,", width,
                height, area.width, area.height);
        for (size_t at = 0; at < size; at += PT_BASE64_PIECE) {
            const bool more = at + PT_BASE64_PIECE < size;
            dprintf(STDOUT_FILENO, "m=%d;%s\033\\%s", more,
                    pt_base64_of(packed + at, size - at).text, more ? "\033_G" : "");
        }
    }
    free(packed);
}

static void show(struct pt_graphics *graphics, const struct pt_scaled_image *image)
{
    struct winsize size;
    int cell_width = graphics->cell_width, cell_height = graphics->cell_height;
    /* Unlike the answer, this follows changes of font. */
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row &&
        size.ws_xpixel) {
        cell_width = size.ws_xpixel / size.ws_col;
        cell_height = size.ws_ypixel / size.ws_row;
    }
    int width = image->area.width * cell_width, height = image->area.height * cell_height;
    struct pt_rgb *pixels =
        width > 0 && height > 0 ? calloc((size_t)width * (size_t)height, sizeof *pixels) : NULL;
    if (!pixels)
        return;
    struct pt_rgb *next = pixels;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *next++ = pt_image_sample(image, x, width, y, height);
    dprintf(STDOUT_FILENO, "\0337\033[%d;%dH", image->area.y + 1, image->area.x + 1);
    if (graphics->protocol == PT_PIXELS_KITTY)
        send_kitty((uint8_t *)pixels, width, height, image->area);
    else
        send_sixel((uint8_t *)pixels, width, height);
    pt_terminal_send("\0338");
    free(pixels);
    graphics->shown = *image;
}

static bool same(const struct pt_scaled_image *a, const struct pt_scaled_image *b)
{
    return a->rgb == b->rgb && a->left == b->left && a->top == b->top && a->right == b->right &&
           a->bottom == b->bottom && memcmp(&a->area, &b->area, sizeof a->area) == 0;
}

void pt_graphics_refresh(struct pt_graphics *graphics, const struct pt_scaled_image *image)
{
    const struct pt_scaled_image *shown = &graphics->shown;
    bool changed = !image || !same(image, shown);
    if (!image || memcmp(&image->area, &shown->area, sizeof shown->area) != 0)
        pt_graphics_hide(graphics);
    refresh();
    if (image && changed && graphics->protocol != PT_PIXELS_NONE)
        show(graphics, image);
}
