"""Writes, for each vkCmd command, its entry in the log, its role, its hook and its player."""

import re
from collections.abc import Iterator

from copies import BY_HAND, Copier
from registry import Command, Field, Registry

# The first pattern that matches a command's name gives its role; log/entry.h describes them.
NAMED_ROLES = (
    (r"Begin(RenderPass2?|Rendering)(KHR)?$", "PASS_BEGIN"),
    (r"NextSubpass", "SUBPASS"),
    (r"End(RenderPass|Rendering)2?(KHR|EXT)?$", "PASS_END"),
    (r"(BeginDebugUtilsLabel|DebugMarkerBegin)EXT$", "LABEL_BEGIN"),
    (r"(EndDebugUtilsLabel|DebugMarkerEnd)EXT$", "LABEL_END"),
    (r"ExecuteCommands$", "EXECUTE"),
    (r"(PipelineBarrier|SetEvent|ResetEvent|WaitEvents)", "BARRIER"),
    (r"Draw", "DRAW"),
    (r"ExecuteGeneratedCommands", "GENERATED"),
    (r"Dispatch(Base|Indirect)?2?(KHR)?$", "DISPATCH"),
    (r"TraceRays", "RAYS"),
)
TRANSFER = r"(Copy|Blit|Resolve|Update|Fill|Clear)(?!.*(Acceleration|Micromap|Pipeline))"
# Actions that take no time worth a stage, or that happen only inside a pass.
NO_STAGE = r".*(Label|Marker|Checkpoint|ClearAttachments|CustomResolve|Subpass|Tile|ControlVideo).*"


def role_of(command: Command) -> str:
    name = command.name.removeprefix("Cmd")
    for pattern, role in NAMED_ROLES:
        if re.match(pattern, name):
            return role
    if any(field.type == "VkQueryPool" for field in command.fields):
        return "QUERY"
    if "action" not in command.tasks or "state" in command.tasks or re.match(NO_STAGE, name):
        return "STATE"
    return "TRANSFER" if re.match(TRANSFER, name) else "OTHER"


def technique_of(command: Command) -> str:
    if re.match(r"CmdDraw(Mesh|Cluster)", command.name):
        return "MESHES"
    is_rays = re.search(r"TraceRays|AccelerationStructure|Micromap", command.name)
    return "RAYS" if is_rays else "CLASSIC"


def _recorded(registry: Registry) -> list[Command]:
    return [command for command in registry.commands if command.name.startswith("Cmd")]


def _member(field: Field) -> str:
    return field.declaration.removeprefix("const ") if field.is_array else field.declaration


def header(registry: Registry) -> Iterator[str]:
    for command in _recorded(registry):
        members = "".join(f" {_member(field)};" for field in command.fields[1:])
        yield f"struct pt_{command.name} {{ struct pt_log_entry entry;{members} }};"
        yield from (f"#define pt_{name} pt_{command.name}" for name in command.declared[1:])


def _copy(command: Command, copier: Copier) -> Iterator[str]:
    yield f"    struct pt_{command.name} *s = pt_log_add(log, PT_{command.name}, sizeof *s);"
    yield "    if (s) {"
    for field in command.fields[1:]:
        if field.is_array:
            yield f"        memcpy(s->{field.name}, {field.name}, sizeof s->{field.name});"
        else:
            yield f"        s->{field.name} = {field.name};"
    statements = copier.statements(command.name, command.fields[1:])
    if statements:
        yield "        struct pt_arena *arena = &log->arena;"
        yield from (f"        {statement}" for statement in statements)
    owners = {name.removesuffix("KHR") for name, _ in BY_HAND}
    if owners & {n.removesuffix("KHR") for n in (command.name, *(f.type for f in command.fields))}:
        yield "        pt_copy_by_hand(arena, &s->entry);"
    yield "    }"


def _hook(command: Command, copier: Copier) -> Iterator[str]:
    role = role_of(command)
    is_detail = role in ("STATE", "DRAW")
    handle = command.fields[0].name
    parameters = ", ".join(field.declaration for field in command.fields)
    arguments = ", ".join(field.name for field in command.fields)
    signature = f"static VKAPI_ATTR {command.result} VKAPI_CALL {{}}({parameters}) {{{{"
    find = f"    struct pt_command_buffer *own = pt_command_buffer_of({handle});"
    give = "" if command.result == "void" else "return "
    call = f"own->vk->{command.name}({arguments});"
    # The path that does not log is a function of its own, so that it need save no register.
    name = f"log_{command.name}" if is_detail else command.name
    yield ("__attribute__((noinline)) " if is_detail else "") + signature.format(name)
    yield find
    yield "    struct pt_command_log *log = own->log;"
    yield from _copy(command, copier)
    if is_detail:
        yield "    if (--own->details_left == 0) pt_command_buffer_review(own);"
        yield f"    {give}{call}"
        yield "}"
        yield signature.format(command.name)
        yield find
        if role == "DRAW":
            yield "    own->draws++;"
        yield f"    if (own->details_left) {give}{name}({arguments}); else {give}{call}"
    else:
        yield "    if (s) pt_command_buffer_before(own, &s->entry);"
        yield f"    {call}"
        yield "    if (s) pt_command_buffer_after(own, &s->entry);"
    yield "}"


def hooks(registry: Registry) -> Iterator[str]:
    copier = Copier(registry)
    yield '#include "agent/layer/core/copies.h"'
    yield '#include "agent/layer/log/by_hand.h"'
    yield '#include "agent/layer/log/command_buffer.h"'
    for command in _recorded(registry):
        yield from _hook(command, copier)
    yield "const struct pt_hook pt_command_hooks[] = {"
    yield from (f"    PT_HOOK({command.name})," for command in _recorded(registry))
    yield "    {0}};"


def players(registry: Registry) -> Iterator[str]:
    yield '#include "agent/layer/log/entry.h"'
    yield "const struct pt_command_info pt_command_infos[PT_COMMAND_COUNT] = {"
    for command in _recorded(registry):
        name = command.name.removeprefix("Cmd")
        entry = f"struct pt_{command.name}"
        pools = (f"offsetof({entry}, {f.name})" for f in command.fields if f.type == "VkQueryPool")
        facts = (
            f'"{name}"',
            f"PT_ROLE_{role_of(command)}",
            f"sizeof({entry})",
            next(pools, "0"),
            f"PT_TECHNIQUE_{technique_of(command)}",
        )
        yield f"    [PT_{command.name}] = {{{', '.join(facts)}}},"
    yield "};"
    yield "void pt_entry_play(const struct pt_log_entry *entry, const union pt_commands *vk,"
    yield "                   VkCommandBuffer handle) {"
    yield "    switch (entry->command) {"
    for command in _recorded(registry):
        arguments = "".join(
            f", PT_ARGUMENTS({command.name}, entry)->{field.name}" for field in command.fields[1:]
        )
        yield f"    case PT_{command.name}: vk->{command.name}(handle{arguments}); break;"
    yield "    default: break;"
    yield "    }"
    yield "}"
