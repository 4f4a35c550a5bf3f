#include "agent/telemetry/fdinfo.h"

#include "base/vec.h"

#include <string.h>

struct span {
    const char *start, *end;
};

static size_t length(struct span span)
{
    return (size_t)(span.end - span.start);
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static struct span trim(struct span span)
{
    while (span.start < span.end && is_blank(*span.start))
        span.start++;
    while (span.start < span.end && is_blank(span.end[-1]))
        span.end--;
    return span;
}

static bool take_prefix(struct span *span, const char *prefix)
{
    size_t size = strlen(prefix);
    if (length(*span) < size || memcmp(span->start, prefix, size) != 0)
        return false;
    span->start += size;
    return true;
}

static bool equals(struct span span, const char *text)
{
    return take_prefix(&span, text) && length(span) == 0;
}

static bool copy_name(struct span span, char name[static PT_FDINFO_NAME_SIZE])
{
    if (length(span) == 0 || length(span) >= PT_FDINFO_NAME_SIZE)
        return false;
    memcpy(name, span.start, length(span));
    name[length(span)] = '\0';
    return true;
}

static bool parse_number(struct span value, const char *unit, uint64_t *out)
{
    uint64_t number = 0;
    const char *at = value.start;
    for (; at < value.end && *at >= '0' && *at <= '9'; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (number > (UINT64_MAX - digit) / 10)
            return false;
        number = number * 10 + digit;
    }
    if (at == value.start || !equals(trim((struct span){at, value.end}), unit))
        return false;
    *out = number;
    return true;
}

/* engine_count if there is none. */
static size_t engine_index(const struct pt_fdinfo *info, const char *name)
{
    size_t i = 0;
    while (i < info->engine_count && strcmp(info->engines[i].name, name) != 0)
        i++;
    return i;
}

static struct pt_fdinfo_engine *find_or_add_engine(struct pt_fdinfo *info, struct span name)
{
    struct pt_fdinfo_engine engine = {.capacity = 1};
    if (!copy_name(name, engine.name))
        return NULL;
    size_t i = engine_index(info, engine.name);
    if (i == PT_FDINFO_MAX_ENGINES)
        return NULL;
    if (i == info->engine_count)
        info->engines[info->engine_count++] = engine;
    return &info->engines[i];
}

static void parse_engine_line(struct span key, struct span value, struct pt_fdinfo *info)
{
    enum {
        CAPACITY,
        BUSY_NS,
        CYCLES,
        TOTAL_CYCLES,
    } field;
    /* The longer prefix first: "capacity-video" is no engine. */
    if (take_prefix(&key, "drm-engine-capacity-"))
        field = CAPACITY;
    else if (take_prefix(&key, "drm-engine-"))
        field = BUSY_NS;
    else if (take_prefix(&key, "drm-cycles-"))
        field = CYCLES;
    else if (take_prefix(&key, "drm-total-cycles-"))
        field = TOTAL_CYCLES;
    else
        return;

    uint64_t number;
    if (!parse_number(value, field == BUSY_NS ? "ns" : "", &number))
        return;
    struct pt_fdinfo_engine *engine = find_or_add_engine(info, key);
    if (!engine)
        return;
    switch (field) {
    case CAPACITY:
        engine->capacity = PT_MAX(number, 1);
        break;
    case BUSY_NS:
        engine->has_busy_ns = true;
        engine->busy_ns = number;
        break;
    case CYCLES:
        engine->has_cycles = true;
        engine->cycles = number;
        break;
    case TOTAL_CYCLES:
        engine->has_total_cycles = true;
        engine->total_cycles = number;
        break;
    }
}

struct memory {
    bool given;
    uint64_t bytes;
};

static void add_memory(struct span value, struct memory *memory)
{
    static const char *const units[] = {"", "KiB", "MiB"};
    uint64_t number;
    for (unsigned i = 0; i < PT_COUNT(units); i++)
        if (parse_number(value, units[i], &number))
            *memory = (struct memory){true, memory->bytes + (number << 10 * i)};
}

/* drm-memory- is amdgpu's old name for drm-resident-, and a text may have both. */
static void parse_line(struct span line, struct pt_fdinfo *info, struct memory *resident,
                       struct memory *old)
{
    const char *colon = memchr(line.start, ':', length(line));
    if (!colon)
        return;
    struct span key = {line.start, colon};
    struct span value = trim((struct span){colon + 1, line.end});
    if (equals(key, "drm-driver"))
        copy_name(value, info->driver);
    else if (equals(key, "drm-pdev"))
        copy_name(value, info->pdev);
    else if (equals(key, "drm-client-id"))
        info->has_client_id = parse_number(value, "", &info->client_id);
    else if (take_prefix(&key, "drm-resident-"))
        add_memory(value, resident);
    else if (take_prefix(&key, "drm-memory-"))
        add_memory(value, old);
    else
        parse_engine_line(key, value, info);
}

bool pt_fdinfo_parse(const char *text, size_t size, struct pt_fdinfo *out)
{
    struct pt_fdinfo info = {0};
    struct memory resident = {0}, old = {0};
    for (size_t at = 0; at < size;) {
        const char *newline = memchr(text + at, '\n', size - at);
        struct span line = {text + at, newline ? newline : text + size};
        parse_line(line, &info, &resident, &old);
        at += length(line) + 1;
    }
    if (info.driver[0] == '\0')
        return false;
    info.has_resident = resident.given || old.given;
    info.resident_bytes = resident.given ? resident.bytes : old.bytes;
    *out = info;
    return true;
}

const struct pt_fdinfo_engine *pt_fdinfo_engine(const struct pt_fdinfo *info, const char *name)
{
    size_t i = engine_index(info, name);
    return i < info->engine_count ? &info->engines[i] : NULL;
}

void pt_fdinfo_advance(struct pt_fdinfo *info, const struct pt_fdinfo *later)
{
    for (size_t i = 0; i < later->engine_count; i++) {
        struct pt_fdinfo_engine next = later->engines[i];
        struct span name = {next.name, next.name + strlen(next.name)};
        struct pt_fdinfo_engine *engine = find_or_add_engine(info, name);
        if (!engine)
            continue;
        next.busy_ns = PT_MAX(next.busy_ns, engine->busy_ns);
        next.cycles = PT_MAX(next.cycles, engine->cycles);
        next.total_cycles = PT_MAX(next.total_cycles, engine->total_cycles);
        *engine = next;
    }
}

bool pt_fdinfo_engine_is_timed(const struct pt_fdinfo_engine *engine)
{
    return engine->has_busy_ns || (engine->has_cycles && engine->has_total_cycles);
}

bool pt_fdinfo_gives_times(const struct pt_fdinfo *info)
{
    for (size_t i = 0; i < info->engine_count; i++)
        if (pt_fdinfo_engine_is_timed(&info->engines[i]))
            return true;
    /* amdgpu has times wherever it has client ids, but no line for an engine not yet used. */
    return strcmp(info->driver, "amdgpu") == 0;
}

static uint64_t growth(uint64_t before, uint64_t after)
{
    return after > before ? after - before : 0;
}

double pt_fdinfo_engine_share(const struct pt_fdinfo_engine *before,
                              const struct pt_fdinfo_engine *after, uint64_t wall_ns)
{
    uint64_t busy = 0;
    uint64_t elapsed = 0;
    if (after->has_busy_ns) {
        busy = growth(before ? before->busy_ns : 0, after->busy_ns);
        elapsed = wall_ns;
    } else if (before && pt_fdinfo_engine_is_timed(after)) {
        busy = growth(before->cycles, after->cycles);
        elapsed = growth(before->total_cycles, after->total_cycles);
    }
    return elapsed == 0 ? 0 : (double)busy / (double)elapsed / (double)after->capacity;
}
