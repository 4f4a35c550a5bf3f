#include "tui/common/theme.h"

#include "config/config.h"

#include <curses.h>
#include <string.h>

struct pt_theme pt_theme;

// clang-format off
static const struct pt_signs unicode_signs = {
    "─", "│", "┬", {"┌", "┐", "└", "┘"}, "┬",
    "█", "░", "▶", "Σ", "·", "▲", "▼",
    "▏", "│", "║",
    {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}, {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"},
};
/* The fonts of the Linux console have little more than code page 437. */
static const struct pt_signs console_signs = {
    "─", "│", "┬", {"┌", "┐", "└", "┘"}, "┬",
    "█", "░", ">", "=", "·", "^", "v",
    "│", "│", "║",
    {" ", "_", "_", "▄", "▄", "▄", "█", "█", "█"}, {" ", "│", "│", "▌", "▌", "▌", "█", "█", "█"},
};
static const struct pt_signs ascii_signs = {
    "-", "|", "+", {"+", "+", "+", "+"}, "+",
    "#", ".", ">", "=", "-", "^", "v",
    "|", "|", "#",
    {" ", "_", ".", ":", "-", "=", "+", "*", "#"}, {" ", "|", "|", "|", "#", "#", "#", "#", "#"},
};
// clang-format on

/* Text on the terminal's own background is never white, black or yellow, so that it reads on
 * both light and dark. -1 is the terminal's own colour. */
static const struct {
    attr_t without_colour, with_colour;
    int few[2], many[2]; /* foreground and background, of 8 colours and of 256 */
} styles[PT_STYLE_COUNT] = {
    [PT_PLAIN] = {A_NORMAL, A_NORMAL, {-1, -1}, {-1, -1}},
    [PT_STRONG] = {A_BOLD, A_BOLD, {-1, -1}, {-1, -1}},
    [PT_FAINT] = {A_NORMAL, A_NORMAL, {-1, -1}, {244, -1}},
    [PT_ACCENT] = {A_NORMAL, A_NORMAL, {COLOR_CYAN, -1}, {32, -1}},
    [PT_GOOD] = {A_NORMAL, A_NORMAL, {COLOR_GREEN, -1}, {34, -1}},
    [PT_BAD] = {A_BOLD, A_BOLD, {COLOR_RED, -1}, {196, -1}},
    [PT_WARNING] = {A_REVERSE, A_NORMAL, {COLOR_BLACK, COLOR_YELLOW}, {16, 221}},
    [PT_SELECTED] = {A_REVERSE | A_BOLD, A_REVERSE | A_BOLD, {-1, -1}, {-1, -1}},
    [PT_BLOCK_SUBMIT] = {A_NORMAL, A_NORMAL, {COLOR_WHITE, COLOR_BLUE}, {231, 60}},
    [PT_BLOCK_GROUP] = {A_NORMAL, A_NORMAL, {COLOR_WHITE, COLOR_BLUE}, {231, 24}},
    [PT_BLOCK_RENDER] = {A_NORMAL, A_NORMAL, {COLOR_BLACK, COLOR_CYAN}, {16, 74}},
    [PT_BLOCK_COMPUTE] = {A_NORMAL, A_NORMAL, {COLOR_BLACK, COLOR_GREEN}, {16, 114}},
    [PT_BLOCK_OTHER] = {A_NORMAL, A_NORMAL, {COLOR_BLACK, COLOR_MAGENTA}, {16, 176}},
    [PT_BLOCK_DRIFT] = {A_BOLD, A_BOLD, {COLOR_WHITE, COLOR_RED}, {231, 160}},
    [PT_BAR_BLUE] = {A_NORMAL, A_NORMAL, {COLOR_BLUE, -1}, {33, -1}},
    [PT_BAR_PURPLE] = {A_NORMAL, A_NORMAL, {COLOR_MAGENTA, -1}, {129, -1}},
    [PT_BAR_RED] = {A_NORMAL, A_NORMAL, {COLOR_RED, -1}, {160, -1}},
    [PT_BAR_ORANGE] = {A_NORMAL, A_NORMAL, {COLOR_YELLOW, -1}, {208, -1}},
    [PT_BAR_GPU] = {A_NORMAL, A_NORMAL, {COLOR_CYAN, -1}, {37, -1}},
    [PT_BAR_TEAL] = {A_NORMAL, A_NORMAL, {COLOR_CYAN, -1}, {30, -1}},
    [PT_BAR_GREEN] = {A_NORMAL, A_NORMAL, {COLOR_GREEN, -1}, {28, -1}},
    [PT_BAR_EMERALD] = {A_NORMAL, A_NORMAL, {COLOR_GREEN, -1}, {41, -1}},
    [PT_BAR_LIME] = {A_NORMAL, A_NORMAL, {COLOR_GREEN, -1}, {106, -1}},
    [PT_BAR_SKY] = {A_NORMAL, A_NORMAL, {COLOR_MAGENTA, -1}, {81, -1}},
    [PT_BAR_YELLOW] = {A_NORMAL, A_NORMAL, {COLOR_WHITE, -1}, {184, -1}},
};

/* Terminals with direct colour report more, and number them in another way. */
static bool has_palette(void)
{
    return COLORS == 256;
}

void pt_theme_start(bool ascii)
{
    const char *no_colour = getenv("NO_COLOR");
    pt_theme.ascii = ascii;
    pt_theme.signs = ascii                                  ? &ascii_signs
                     : strncmp(termname(), "linux", 5) == 0 ? &console_signs
                                                            : &unicode_signs;
    pt_theme.colour = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                      use_default_colors() == OK;
}

static void use(attr_t attributes, int foreground, int background)
{
    int pair = foreground < 0 && background < 0 ? 0 : alloc_pair(foreground, background);
    pair = PT_MAX(pair, 0);
    wattr_set(stdscr, attributes, 0, &pair);
}

static int distance(struct pt_rgb a, int red, int green, int blue)
{
    return 2 * (a.red - red) * (a.red - red) + 4 * (a.green - green) * (a.green - green) +
           (a.blue - blue) * (a.blue - blue);
}

static int cube_step(int level)
{
    return level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40;
}

static int brightness(struct pt_rgb colour)
{
    return (54 * colour.red + 183 * colour.green + 19 * colour.blue) / 256;
}

/* The palette has a cube of six levels from 16, and 24 greys from 232. */
static int nearest(struct pt_rgb colour)
{
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    if (!has_palette())
        return (colour.red > 110) | (colour.green > 110) << 1 | (colour.blue > 110) << 2;
    int red = cube_step(colour.red), green = cube_step(colour.green), blue = cube_step(colour.blue);
    int step = PT_MIN(PT_MAX(brightness(colour) - 3, 0) / 10, 23), grey = 8 + 10 * step;
    if (distance(colour, grey, grey, grey) <
        distance(colour, levels[red], levels[green], levels[blue]))
        return 232 + step;
    return 16 + 36 * red + 6 * green + blue;
}

/* The user's choice, where the terminal has that colour; else the style's own. */
static int colour_of(enum pt_style style, size_t side)
{
    const struct pt_colour *chosen = &pt_config()->colours.of[style][side];
    if (chosen->kind == PT_COLOUR_RGB)
        return nearest(chosen->rgb);
    if (chosen->kind == PT_COLOUR_NUMBER && chosen->number < (has_palette() ? 256 : 8))
        return chosen->number;
    return has_palette() ? styles[style].many[side] : styles[style].few[side];
}

void pt_theme_use(enum pt_style style)
{
    /* Reverse video would swap a pair that the user gave. */
    bool has_background = pt_config()->colours.of[style][1].kind != PT_COLOUR_UNSET;
    if (pt_theme.colour)
        use(styles[style].with_colour & ~(has_background ? A_REVERSE : A_NORMAL),
            colour_of(style, 0), colour_of(style, 1));
    else
        use(styles[style].without_colour, -1, -1);
}

void pt_theme_use_over(enum pt_style front, enum pt_style back)
{
    use(A_NORMAL, colour_of(front, 0), colour_of(back, 0));
}

const char *pt_theme_use_pixels(struct pt_rgb upper, struct pt_rgb lower)
{
    static const char *const ramp[] = {" ", ".", ":", "-", "=", "+", "*", "#", "%", "@"};
    if (pt_theme.ascii || !pt_theme.colour) {
        pt_theme_use(PT_PLAIN);
        return ramp[(size_t)(brightness(upper) + brightness(lower)) * PT_COUNT(ramp) / 512];
    }
    /* One pair serves both orders, since a terminal of 8 colours has only 64 pairs. */
    int top = nearest(upper), bottom = nearest(lower);
    use(A_NORMAL, PT_MAX(top, bottom), PT_MIN(top, bottom));
    return top == bottom ? " " : top > bottom ? "▀" : "▄";
}
