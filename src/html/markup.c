#include "html/markup.h"

#include "base/base64.h"
#include "config/config.h"
#include "report/exports.h"

#include <string.h>

static const uint8_t style_sheet[] = {
#include "src/html/page.css.inc"
    0};

static const uint8_t script[] = {
#include "src/html/script.js.inc"
    0};

/* The browser runs only a script with this hash, and fetches nothing. */
static const char policy[] = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
                             "base-uri 'none'; form-action 'none'; script-src 'sha256-"
#include "src/html/script_hash.inc"
                             "'";

/* Those that page.js and timeline.js carry out. */
static const enum pt_key_action actions[] = {
    PT_ACT_LEFT,
    PT_ACT_RIGHT,
    PT_ACT_LEFT_FAST,
    PT_ACT_RIGHT_FAST,
    PT_ACT_ZOOM_IN,
    PT_ACT_ZOOM_OUT,
    PT_ACT_ZOOM_IN_FAST,
    PT_ACT_ZOOM_OUT_FAST,
    PT_ACT_ZOOM_TO_SELECTION,
    PT_ACT_FIT,
    PT_ACT_NEXT_EVENT,
    PT_ACT_PREVIOUS_EVENT,
    PT_ACT_NEXT_SLOW,
    PT_ACT_PREVIOUS_SLOW,
    PT_ACT_SCALE,
    PT_ACT_UP,
    PT_ACT_DOWN,
    PT_ACT_PICTURE,
    PT_ACT_FRAME_PICTURE,
    PT_ACT_HELP,
    PT_ACT_BACK,
};

static void put_text(FILE *out, const char *text)
{
    for (const char *c = text; *c; c++) {
        if (strchr("&<>\"'", *c))
            fprintf(out, "&#%d;", *c);
        else
            fputc(*c, out);
    }
}

void pt_html_fill(struct pt_html *page, const char *markup, const char *const *texts)
{
    for (const char *c = markup; *c; c++) {
        if (*c == '$')
            put_text(page->out, *texts++);
        else
            fputc(*c, page->out);
    }
}

void pt_html_put(struct pt_html *page, const char *markup)
{
    fputs(markup, page->out);
}

struct pt_html pt_html_begin(FILE *out, const char *kind, const char *title)
{
    struct pt_html page = {out, .utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)};
    uselocale(page.utf8);
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"%s\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<link rel=\"icon\" href=\"data:,\">\n<style>\n%s</style>\n",
            policy, (const char *)style_sheet);
    PT_HTML(&page,
            "<title>$</title>\n</head>\n<body>\n"
            "<header><p><b>passtime</b> $</p><h1>$</h1></header>\n<main>\n",
            title, kind, title);
    return page;
}

static void list_keys(struct pt_html *page, enum pt_key_scope scope)
{
    pt_html_put(page, "<details id=\"keys\" class=\"scripted card\"><summary>Keys</summary><dl>\n");
    for (size_t i = 0; i < PT_COUNT(actions); i++) {
        const struct pt_action_info *action = &pt_actions[actions[i]];
        const pt_key *keys = pt_config()->keymap.keys[actions[i]];
        if (!(action->scope & scope) || !*keys)
            continue;
        PT_HTML(page, "<div><dt data-action=\"$\">", action->name);
        for (size_t k = 0; k < PT_KEYS_PER_ACTION && keys[k]; k++)
            PT_HTML(page, "<kbd>$</kbd> ", pt_key_name(keys[k]).text);
        PT_HTML(page, "</dt><dd>$</dd></div>\n", action->description);
    }
    pt_html_put(
        page, "</dl><p>Drag to pan. To zoom, pinch, or turn the wheel with Ctrl.</p></details>\n");
}

bool pt_html_end(struct pt_html *page, enum pt_key_scope scope, struct pt_error *err)
{
    if (scope)
        list_keys(page, scope);
    fprintf(page->out,
            "</main>\n<footer>Written by passtime " PACKAGE_VERSION ".</footer>\n"
            "<script>%s</script>\n</body>\n</html>\n",
            (const char *)script);
    uselocale(LC_GLOBAL_LOCALE);
    if (page->utf8)
        freelocale(page->utf8);
    if (fflush(page->out) != 0 || ferror(page->out))
        return PT_FAIL_ERRNO(err, "cannot write the page");
    return !page->out_of_memory || PT_FAIL_MEMORY(err);
}

struct pt_line_sink pt_html_facts(struct pt_html *page)
{
    return (struct pt_line_sink){pt_html_fact, page, false};
}

void pt_html_fact(void *page, const char *name, const char *text)
{
    if (*text)
        PT_HTML(page, "<div><dt>$</dt><dd>$</dd></div>\n", name, text);
}

void pt_html_warning(void *page, const char *name, const char *text)
{
    (void)name;
    PT_HTML(page, "<p class=\"warning\"><b>Warning</b> $</p>\n", text);
}

void pt_html_warnings(struct pt_html *page, const pt_strings *warnings)
{
    PT_EACH (warning, warnings)
        pt_html_warning(page, "", *warning);
}

void pt_html_figure(struct pt_html *page, struct pt_figure figure)
{
    PT_HTML(page, "<span class=\"figure\">$ <small>$</small></span>", figure.value, figure.margin);
}

void pt_html_meter(struct pt_html *page, double share, const char *style)
{
    PT_HTML(page, "<span class=\"meter\"><i style=\"width:$%;background:var(--$)\"></i></span>",
            pt_line_of("%.1f", 100 * fmin(fmax(share, 0), 1)).text, style);
}

void pt_html_image(struct pt_html *page, const pt_bytes *rgb, uint32_t width, uint32_t height,
                   const char *description)
{
    char *png = NULL;
    size_t size = 0;
    struct pt_error err;
    FILE *memory = open_memstream(&png, &size);
    bool ok = memory && pt_write_rgb_png(rgb, width, height, memory, &err);
    ok = memory && fclose(memory) == 0 && ok;
    page->out_of_memory |= !ok;
    PT_HTML(page, "<img alt=\"$\" src=\"data:image/png;base64,", description);
    for (size_t at = 0; ok && at < size; at += PT_BASE64_PIECE)
        pt_html_put(page, pt_base64_of((const uint8_t *)png + at, size - at).text);
    pt_html_put(page, "\">");
    free(png);
}

void pt_html_picture(struct pt_html *page, const pt_bytes *rgb, uint32_t width, uint32_t height,
                     const char *caption)
{
    pt_html_put(page, "<figure class=\"picture\">");
    pt_html_image(page, rgb, width, height, caption);
    PT_HTML(page, "<figcaption>$</figcaption></figure>\n", caption);
}
