#include "config/device.h"

#include "base/text.h"
#include "config/config.h"
#include "config/names.h"

#include <stdio.h>
#include <string.h>

#define SSH "ssh:"
#define ADB "adb:"
#define FORMS "local, ssh:HOST, adb:SERIAL or ssh:HOST/adb:SERIAL"

static bool is_remote(const char *address)
{
    return pt_starts_with(address, SSH) || pt_starts_with(address, ADB);
}

struct pt_route pt_config_route(const char *address)
{
    const char *hop = pt_starts_with(address, SSH) ? strstr(address, "/" ADB) : NULL;
    struct pt_route route = {.serial = hop                            ? hop + strlen("/" ADB)
                                       : pt_starts_with(address, ADB) ? address + strlen(ADB)
                                                                      : NULL};
    if (pt_starts_with(address, SSH)) {
        const char *host = address + strlen(SSH);
        snprintf(route.host, sizeof route.host, "%.*s", hop ? (int)(hop - host) : PT_MAX_ADDRESS,
                 host);
    }
    return route;
}

/* ssh would take a leading '-' for an option. */
static bool check_address(const char *address, struct pt_error *err)
{
    const struct pt_route route = pt_config_route(address);
    bool host_ok = !pt_starts_with(address, SSH) || (*route.host && *route.host != '-');
    for (const char *c = route.host; *c; c++)
        host_ok &= (uint8_t)*c > ' ' && *c != 127;
    if (strlen(address) > PT_MAX_ADDRESS)
        return PT_FAIL(err, "a device's address may have up to %d bytes", PT_MAX_ADDRESS);
    for (const char *c = route.serial; c && *c; c++)
        if ((uint8_t)*c < ' ' || *c == 127)
            return PT_FAIL(err, "a serial has no control character; `passtime devices` lists them");
    return host_ok || PT_FAIL(err,
                              "'%s' names no host; write ssh:HOST or ssh:USER@HOST, with no space, "
                              "control character or leading '-'",
                              address);
}

static struct pt_device_config defaults_for(const char *name, const char *address)
{
    const struct pt_config *config = pt_config();
    bool local = !is_remote(address);
    return (struct pt_device_config){.name = name,
                                     .address = address,
                                     .ssh = config->tools.ssh,
                                     .adb = config->tools.adb,
                                     .link_timeout_s = PT_DEFAULT_LINK_TIMEOUT_S,
                                     .agent = "",
                                     .gpu = "",
                                     .gfxreconstruct = local ? config->tools.gfxreconstruct : "",
                                     .renderdoc = local ? config->tools.renderdoc : "",
                                     .angle = local ? config->tools.angle : "",
                                     .cache_limit_bytes = config->cache_limit_bytes};
}

bool pt_config_device(const char *name, struct pt_device_config *out, struct pt_error *err)
{
    struct pt_lookup lookup = {.word = *name ? name : "local"};
    PT_EACH (device, &pt_config()->devices) {
        if (is_remote(name) ? strcmp(name, device->address) == 0
                            : pt_lookup_is(&lookup, device->name)) {
            *out = *device;
            return true;
        }
    }
    if (is_remote(name) && !check_address(name, err))
        return false;
    if (!is_remote(name) && strchr(name, '@'))
        return PT_FAIL(err, "there is no device '%s'; to log in there with SSH, write ssh:%s", name,
                       name);
    if (!is_remote(name) && !pt_lookup_is(&lookup, "local"))
        return PT_FAIL(err,
                       "there is no device '%s', and the nearest is '%s'; -d takes a name from "
                       "the configuration, " FORMS,
                       name, lookup.nearest);
    *out = is_remote(name) ? defaults_for(name, name) : defaults_for("local", "local");
    return true;
}

const char *pt_config_device_name(size_t index)
{
    if (index == 0)
        return "local";
    PT_EACH (device, &pt_config()->devices)
        if (strcmp(device->name, "local") != 0 && --index == 0)
            return device->name;
    return NULL;
}

static bool read_address(const struct pt_node *name, const struct pt_node *node,
                         struct pt_device_config *out, struct pt_error *err)
{
    const char *address;
    bool named_local = pt_same_name(name->text, "local");
    if (strchr(name->text, ':'))
        return PT_FAIL_AT(name, err, "a device's name cannot have a colon; write \"lab: ssh:lab\"");
    if (!pt_node_text(node, &address, err))
        return false;
    bool local = pt_same_name(address, "local") || (named_local && !*address);
    if (named_local && !local)
        return PT_FAIL_AT(node, err, "local is this machine; give %s another name", address);
    if (!local && !*address)
        return PT_FAIL_AT(name, err, "%s needs an address: " FORMS, name->text);
    if (!local && !is_remote(address))
        return PT_FAIL_AT(node, err, "an address is " FORMS ", not '%s'", address);
    *out = defaults_for(named_local ? "local" : name->text, local ? "local" : address);
    return local || check_address(address, err) || pt_node_blame(node, err);
}

static bool read_timeout(const char *key, const struct pt_node *node, uint32_t *out_s,
                         struct pt_error *err)
{
    if (node->kind == PT_NODE_BLANK)
        return true;
    char *unit;
    long seconds = strtol(node->text, &unit, 10);
    unit += strspn(unit, " ");
    if ((*unit && strcasecmp(unit, "s") != 0) || seconds < 1 || seconds > 86400)
        return PT_FAIL_AT(node, err, "%s takes whole seconds from 1 to 86400, not '%s'", key,
                          node->text);
    *out_s = (uint32_t)seconds;
    return true;
}

bool pt_device_read(const struct pt_member *member, struct pt_device_config *out,
                    struct pt_error *err)
{
    enum {
        ADDRESS,
        AGENT,
        GPU,
        ENV,
        GFXRECONSTRUCT,
        RENDERDOC,
        ANGLE,
        CACHE_LIMIT,
        LINK_TIMEOUT,
        HOLD_TIMEOUT,
        STOP_TIMEOUT,
        SSH_OPTIONS,
        COUNT
    };
    static const char *const keys[COUNT + 1] = {
        "address", "agent",       "gpu",          "env",          "gfxreconstruct", "renderdoc",
        "angle",   "cache_limit", "link_timeout", "hold_timeout", "stop_timeout",   "ssh_options"};
    const struct pt_node *of[COUNT];
    if (member->value->kind == PT_NODE_TEXT)
        return read_address(member->key, member->value, out, err);
    if (!pt_node_fields(member->value, "address: ssh:lab", keys, of, err) ||
        !read_address(member->key, of[ADDRESS], out, err))
        return false;
    bool local = !is_remote(out->address);
    return pt_config_path(of[AGENT], local, &out->agent, err) &&
           pt_node_text(of[GPU], &out->gpu, err) && pt_node_env(of[ENV], &out->env, err) &&
           pt_config_path(of[GFXRECONSTRUCT], local, &out->gfxreconstruct, err) &&
           pt_config_path(of[RENDERDOC], local, &out->renderdoc, err) &&
           pt_config_path(of[ANGLE], local, &out->angle, err) &&
           pt_config_size(of[CACHE_LIMIT], &out->cache_limit_bytes, err) &&
           read_timeout(keys[LINK_TIMEOUT], of[LINK_TIMEOUT], &out->link_timeout_s, err) &&
           read_timeout(keys[HOLD_TIMEOUT], of[HOLD_TIMEOUT], &out->hold_timeout_s, err) &&
           read_timeout(keys[STOP_TIMEOUT], of[STOP_TIMEOUT], &out->stop_timeout_s, err) &&
           pt_node_words(of[SSH_OPTIONS], &out->ssh_options, err);
}

bool pt_config_is_local(const char *name)
{
    struct pt_device_config device;
    return pt_config_device(name, &device, &(struct pt_error){""}) &&
           strcmp(device.address, "local") == 0;
}
