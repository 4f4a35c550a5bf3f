"""Writes the table of commands, and the names of commands and formats."""

from collections.abc import Iterator

from registry import Command, Registry

DEVICE_HANDLES = ("VkDevice", "VkQueue", "VkCommandBuffer")
INSTANCE_HANDLES = ("VkInstance", "VkPhysicalDevice")


def _dispatched(registry: Registry) -> list[Command]:
    handles = DEVICE_HANDLES + INSTANCE_HANDLES
    return [command for command in registry.commands if command.fields[0].type in handles]


def header(registry: Registry) -> Iterator[str]:
    """A command answers to each of its spellings, so code can use the oldest with any header."""
    commands = _dispatched(registry)
    yield "#include <vulkan/vulkan_core.h>"
    yield "enum pt_vk_command {"
    for number, command in enumerate(commands):
        yield from (f"    PT_{name} = {number}," for name in command.declared)
    yield f"    PT_COMMAND_COUNT = {len(commands)}"
    yield "};"
    yield "union pt_commands {"
    yield "    PFN_vkVoidFunction slots[PT_COMMAND_COUNT];"
    yield "    struct {"
    for command in commands:
        members = " ".join(f"PFN_vk{name} {name};" for name in command.declared)
        yield f"        union {{ {members} }};"
    yield "    };"
    yield "};"


def source(registry: Registry) -> Iterator[str]:
    yield '#include "agent/layer/core/dispatch.h"'
    yield '#include "agent/layer/core/formats.h"'
    yield "const struct pt_spelling pt_spellings[] = {"
    rows = sorted(
        (name, command.name, command.fields[0].type in DEVICE_HANDLES)
        for command in _dispatched(registry)
        for name in command.spellings
    )
    for name, canonical, of_device in rows:
        yield f'    {{"vk{name}", PT_{canonical}, {str(of_device).lower()}}},'
    yield "};"
    yield f"const size_t pt_spelling_count = {len(rows)};"
    yield "struct pt_format_block pt_format_block(VkFormat format) {"
    yield "    switch (format) {"
    for name, block in registry.blocks.items():
        yield f"    case {name}: return (struct pt_format_block){{{', '.join(block)}}};"
    yield "    default: return (struct pt_format_block){0, 1, 1};"
    yield "    }"
    yield "}"
    yield "const char *pt_format_name(VkFormat format) {"
    yield "    switch (format) {"
    yield from (f'    case VK_FORMAT_{name}: return "{name}";' for name in registry.formats)
    yield '    default: return "unknown";'
    yield "    }"
    yield "}"
