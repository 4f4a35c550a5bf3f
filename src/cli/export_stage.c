#include "cli/export_stage.h"

#include "cli/stage_command.h"
#include "report/exports.h"
#include "report/picture_words.h"
#include "store/draft.h"
#include "tasks/formats.h"

#include <inttypes.h>
#include <string.h>

static bool is_named(const struct pt_stage_image *image, const char *name)
{
    return strcasecmp(name, image->role) == 0 ||
           (strcasecmp(name, "colour") == 0 && strcmp(image->role, "color") == 0) ||
           strcasecmp(name, pt_line_of("T%u", image->image).text) == 0;
}

bool pt_export_find_place(const struct pt_profile *profile, const struct pt_work *work,
                          const char *name, uint32_t *place, struct pt_error *err)
{
    const struct pt_stage_picture *thumbnail = pt_profile_first_thumbnail(profile, work);
    if (!name) {
        *place = thumbnail ? thumbnail->of.place : 0;
        return true;
    }
    if (*name >= '1' && *name <= '9' && strlen(name) < 6 && !name[strspn(name, "0123456789")]) {
        *place = (uint32_t)strtoul(name, NULL, 10) - 1;
        if (!thumbnail || *place < thumbnail->of.places)
            return true;
    }
    pt_error_set(err, "the stage has no image '%s'; give overdraw, or %s", name,
                 thumbnail ? "one of:" : "an image's place, from 1");
    for (*place = 0; (thumbnail = pt_profile_thumbnail(profile, work, *place)); ++*place) {
        if (is_named(&thumbnail->of, name))
            return true;
        pt_error_append(err, "\n  %u  %s", *place + 1, pt_say_stage_image(&thumbnail->of).text);
    }
    return false;
}

static bool make_wish(const struct pt_stage_request *request, struct pt_picture_wish *wish,
                      struct pt_error *err)
{
    const struct pt_request *asked = request->asked;
    const struct pt_profile *profile = request->summary->profile;
    *wish = (struct pt_picture_wish){.subject = PT_SUBJECT_FRAME_OVERDRAW};
    if (!request->stage)
        return true;
    *wish =
        (struct pt_picture_wish){asked->draw ? PT_SUBJECT_DRAW : PT_SUBJECT_IMAGE,
                                 (uint32_t)(request->stage->work - profile->works.items),
                                 .layer = asked->layer, .draw = asked->draw - (asked->draw > 0)};
    if (!pt_export_is_of_overdraw(asked))
        return pt_export_find_place(profile, request->stage->work, asked->image, &wish->place, err);
    wish->subject = PT_SUBJECT_OVERDRAW;
    return true;
}

/* Such as game-stage3.png, game-stage3-draw7.png or game-overdraw.png. */
static struct pt_path usual_path(const struct pt_stage_request *request,
                                 const struct pt_picture_wish *wish)
{
    struct pt_line ending = {""};
    if (request->stage)
        pt_line_add(&ending, "-stage%td", request->stage - request->summary->stages.items);
    if (wish->subject >= PT_SUBJECT_OVERDRAW)
        pt_line_add(&ending, "-overdraw");
    if (wish->place)
        pt_line_add(&ending, "-image%u", wish->place + 1);
    if (wish->layer)
        pt_line_add(&ending, "-layer%u", wish->layer);
    if (wish->subject == PT_SUBJECT_DRAW)
        pt_line_add(&ending, "-draw%u", wish->draw + 1);
    pt_line_add(&ending, ".png");
    return pt_export_path(request->session, &(struct pt_export_format){.extension = ending.text},
                          1);
}

static void describe(const struct pt_shown_picture *shown)
{
    const struct pt_line said = pt_say_shown_picture(shown);
    if (shown->wish.subject != PT_SUBJECT_FRAME_OVERDRAW)
        puts(pt_say_stage_image(&shown->picture.of).text);
    if (*said.text)
        puts(said.text);
    for (size_t i = 0; shown->wish.subject >= PT_SUBJECT_OVERDRAW && i < PT_OVERDRAW_BANDS; i++) {
        const struct pt_overdraw_band *band = &pt_overdraw_bands[i];
        printf("%4s  #%02x%02x%02x  %" PRIu64 " pixels\n", band->name, band->rgb[0], band->rgb[1],
               band->rgb[2], shown->overdraw.pixels[i]);
    }
    if (*shown->caveat.message)
        puts(shown->caveat.message);
}

static bool write_picture(struct pt_stage_request *request, struct pt_error *err)
{
    const struct pt_request *asked = request->asked;
    struct pt_picture_wish wish;
    struct pt_draft draft = {0};
    bool ok =
        make_wish(request, &wish, err) &&
        pt_draft_begin(&draft, pt_export_choose_path(&asked->path, usual_path(request, &wish)).text,
                       asked->replace, err) &&
        pt_session_fetch_picture(request->session, wish, err) &&
        pt_stage_command_await(request, PT_TASK_PICTURE, err);
    const struct pt_shown_picture *shown = ok ? pt_session_picture(request->session) : NULL;
    ok = shown &&
         pt_write_rgb_png(&shown->picture.rgb, shown->picture.of.columns, shown->picture.of.rows,
                          draft.file, err) &&
         pt_draft_commit(&draft, err);
    if (ok) {
        describe(shown);
        fflush(stdout);
        pt_cli_say("saved %s", draft.path.text);
    }
    pt_draft_drop(&draft);
    return ok;
}

enum pt_exit pt_export_stage(const struct pt_request *request)
{
    return pt_stage_command_run(request, write_picture);
}
