/* picture-probe FILE.png X,Y...         prints its size, and the colours there
 * picture-probe PROFILE WORK X,Y...     the same for that work's first thumbnail
 * picture-probe PROFILE                 prints how many thumbnails it has, and their bytes */
#include "tasks/session.h"
#include "wire/rpc.h"

#include <png.h>
#include <string.h>

static bool print_pixels(const uint8_t *rgb, uint32_t width, uint32_t height, char **places)
{
    printf("%ux%u", width, height);
    for (; *places; places++) {
        char *rest;
        const unsigned long x = strtoul(*places, &rest, 10);
        const unsigned long y = strtoul(rest + (*rest != '\0'), NULL, 10);
        if (x >= width || y >= height)
            return false;
        const uint8_t *pixel = rgb + 3 * (y * width + x);
        printf(" %02x%02x%02x", pixel[0], pixel[1], pixel[2]);
    }
    return puts("") >= 0;
}

static bool probe_png(const char *path, char **places)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path))
        return false;
    image.format = PNG_FORMAT_RGB;
    uint8_t *rgb = malloc((size_t)3 * image.width * image.height);
    const bool ok = rgb && png_image_finish_read(&image, NULL, rgb, 0, NULL) &&
                    print_pixels(rgb, image.width, image.height, places);
    free(rgb);
    return ok;
}

static bool weigh_thumbnails(const struct pt_profile *profile)
{
    pt_bytes packed = {0};
    bool ok = true;
    PT_EACH (thumbnail, &profile->thumbnails)
        ok = ok && pt_pack_record(&packed, PT_RECORD(THUMBNAIL, .thumbnail = *thumbnail));
    printf("%zu %zu\n", profile->thumbnails.count, packed.count);
    PT_VEC_FREE(&packed);
    return ok;
}

static bool probe_profile(const struct pt_profile *profile, char **words)
{
    if (!*words)
        return weigh_thumbnails(profile);
    const unsigned long work = strtoul(*words, NULL, 10);
    const struct pt_stage_picture *thumbnail =
        work < profile->works.count
            ? pt_profile_first_thumbnail(profile, &profile->works.items[work])
            : NULL;
    return thumbnail &&
           print_pixels(thumbnail->rgb.items, thumbnail->of.columns, thumbnail->of.rows, words + 1);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    if (strstr(argv[1], ".png"))
        return !probe_png(argv[1], argv + 2);
    struct pt_session *session = pt_session_open(argv[1], &(struct pt_error){""});
    const bool ok = session && probe_profile(pt_session_profile(session), argv + 2);
    pt_session_free(session);
    return !ok;
}
