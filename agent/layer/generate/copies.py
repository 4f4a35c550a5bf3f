"""Writes the deep copies: code that makes a struct own all that it points to, in an arena."""

import re
from collections.abc import Iterator, Sequence

from registry import Field, Registry, Struct

# Copied by the layer's own code, apart from the parameters of recorded commands.
ROOTS = (
    "VkCommandBufferInheritanceInfo",
    "VkCommandBufferBeginInfo",
    "VkComputePipelineCreateInfo",
    "VkGraphicsPipelineCreateInfo",
    "VkQueryPoolCreateInfo",
    "VkRenderPassCreateInfo",
    "VkRenderPassCreateInfo2",
    "VkSubmitInfo",
    "VkSubmitInfo2",
)

# An app may destroy these while a copy still needs them.
KEPT = {
    "VkPipelineLayout": "PT_KEPT_LAYOUT",
    "VkRenderPass": "PT_KEPT_RENDER_PASS",
    "VkDescriptorUpdateTemplate": "PT_KEPT_TEMPLATE",
}

# Pointers that the driver never follows in a recorded command.
VALUES = ("hostAddress", "pCheckpointMarker", "pUserData")

# Pointers that are ignored, and so may be garbage, unless the condition holds.
CONDITIONS = {
    ("VkWriteDescriptorSet", "pImageInfo"): "pt_descriptor_has_image_info(s->descriptorType)",
    ("VkWriteDescriptorSet", "pBufferInfo"): "pt_descriptor_has_buffer_info(s->descriptorType)",
    ("VkWriteDescriptorSet", "pTexelBufferView"): "pt_descriptor_has_view(s->descriptorType)",
    ("VkPipelineRenderingCreateInfo", "pColorAttachmentFormats"): "!arena->ignores_color_formats",
}

# log/by_hand.c copies these, whose sizes the registry does not give.
BY_HAND = (
    ("CmdPushDescriptorSetWithTemplate", "pData"),
    ("VkPushDescriptorSetWithTemplateInfo", "pData"),
    ("CmdBuildAccelerationStructuresKHR", "ppBuildRangeInfos"),
    ("CmdBuildAccelerationStructuresIndirectKHR", "ppMaxPrimitiveCounts"),
)

# Nothing keeps these set layouts alive.
REFUSED = (("VkPipelineLayoutCreateInfo", "pSetLayouts"),)


def _keys(owner: str, field: Field) -> tuple[tuple[str, str], ...]:
    """The tables above name a promoted struct or command without its suffix."""
    return ((owner, field.name), (owner.removesuffix("KHR"), field.name))


class Copier:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._structs = registry.structs

    def _is_deep(self, type_name: str) -> bool:
        struct = self._structs.get(type_name)
        return struct is not None and any(
            field.name not in VALUES
            and (field.pointers or field.type in KEPT or self._is_deep(field.type))
            for field in struct.fields
        )

    def _own(self, type_name: str, address: str) -> str:
        return f"pt_own_{type_name}(arena, ({type_name} *){address});"

    def _pointer(self, owner: str, field: Field, at: str, names: set[str]) -> str:
        def in_c(length: str) -> str:
            return re.sub(r"\w+", lambda m: f"s->{m[0]}" if m[0] in names else m[0], length)

        lengths = field.lengths or ("1",)
        if field.type == "char" and lengths == ("null-terminated",):
            return f"{at} = pt_arena_string(arena, {at});"
        if (
            field.type in self._registry.foreign
            or (field.type == "void" and not field.lengths)
            or (field.pointers > 1 and lengths[1:] != ("1",))
            or any(key in REFUSED for key in _keys(owner, field))
        ):
            return f'{at} = pt_arena_refuse(arena, {at}, "{owner}.{field.name}");'
        count = f"(size_t)({in_c(lengths[0])})"
        element = "1" if field.type == "void" else f"sizeof *{at}"
        size = f"{count} * {element}"
        if field.stride:
            size = f"{count} ? ({count} - 1) * s->{field.stride} + {element} : 0"
        code = f"{at} = pt_arena_copy(arena, {at}, {size});"
        each = f" for (size_t i = 0; {at} && i < {count}; i++) "
        if field.pointers > 1:
            item = f"((const {field.type} **){at})[i]"
            own = f"if ({item}) {self._own(field.type, item)}" if self._is_deep(field.type) else ""
            return f"{code}{each}{{ {item} = pt_arena_copy(arena, {item}, sizeof *{item}); {own} }}"
        if self._is_deep(field.type):
            return code + each + self._own(field.type, f"&{at}[i]")
        return code

    def _union(self, owner: str, field: Field, at: str) -> str:
        union = self._structs[field.type]
        if not field.selector:
            return f'pt_arena_refuse(arena, s, "{owner}.{field.name}");'
        cases = (
            " ".join(f"case {value}:" for value in member.selections)
            + f" {self._field(union.name, member, f'{at}.{member.name}', set())} break;"
            for member in union.fields
            if member.selections
        )
        return f"switch ((int)s->{field.selector}) {{ {' '.join(cases)} default: break; }}"

    def _field(self, owner: str, field: Field, at: str, names: set[str]) -> str:
        keys = _keys(owner, field)
        if field.name == "pNext":
            return f"{at} = pt_copy_chain(arena, {at});"
        if field.name in VALUES or any(key in BY_HAND for key in keys):
            return ""
        if field.pointers:
            code = self._pointer(owner, field, at, names)
            condition = next((CONDITIONS[key] for key in keys if key in CONDITIONS), None)
            return f"if ({condition}) {{ {code} }} else {at} = NULL;" if condition else code
        if field.type in KEPT:
            return f"pt_arena_keep(arena, {KEPT[field.type]}, PT_KEY({at}));"
        if not self._is_deep(field.type):
            return ""
        if self._structs[field.type].is_union:
            return self._union(owner, field, at)
        return self._own(field.type, f"&{at}")

    def statements(self, owner: str, fields: Sequence[Field]) -> list[str]:
        """C that makes the fields at `s` own what they point to, in `arena`."""
        names = {field.name for field in fields}
        every = (self._field(owner, field, f"s->{field.name}", names) for field in fields)
        return [statement for statement in every if statement]

    def _reachable(self) -> list[Struct]:
        waiting = [self._registry.spell(name) for name in ROOTS]
        for command in self._registry.commands:
            if command.name.startswith("Cmd"):
                waiting += (field.type for field in command.fields)
        found: dict[str, Struct] = {}
        while waiting:
            struct = self._structs.get(waiting.pop())
            if struct and struct.name not in found:
                found[struct.name] = struct
                waiting += (field.type for field in struct.fields)
                waiting += (s.name for s in self._structs.values() if struct.name in s.extends)
        deep = (s for s in found.values() if not s.is_union and self._is_deep(s.name))
        return sorted(deep, key=lambda struct: struct.name)

    def header(self) -> Iterator[str]:
        yield '#include "agent/layer/core/arena.h"'
        for struct in self._reachable():
            yield f"void pt_own_{struct.name}(struct pt_arena *arena, {struct.name} *s);"

    def source(self) -> Iterator[str]:
        structs = self._reachable()
        yield '#include "agent/layer/core/copies.h"'
        for struct in structs:
            yield f"void pt_own_{struct.name}(struct pt_arena *arena, {struct.name} *s) {{"
            yield from (f"    {line}" for line in self.statements(struct.name, struct.fields))
            yield "}"
        yield "void *pt_copy_chain(struct pt_arena *arena, const void *chain) {"
        yield "    for (const VkBaseInStructure *link = chain; link; link = link->pNext) {"
        yield "        void *copy;"
        yield "        if (pt_arena_omits(arena, link->sType)) continue;"
        yield "        switch (link->sType) {"
        for struct in structs:
            if struct.structure_type and struct.extends:
                yield f"        case {struct.structure_type}:"
                yield f"            copy = pt_arena_copy(arena, link, sizeof({struct.name}));"
                yield f"            if (copy) {self._own(struct.name, 'copy')}"
                yield "            return copy;"
        yield "        default: pt_arena_refuse_struct(arena, link->sType);"
        yield "        }"
        yield "    }"
        yield "    return NULL;"
        yield "}"
        yield "size_t pt_struct_size(VkStructureType type) {"
        yield "    switch (type) {"
        for struct in self._structs.values():
            if struct.structure_type:
                yield f"    case {struct.structure_type}: return sizeof({struct.name});"
        yield "    default: return 0;"
        yield "    }"
        yield "}"
