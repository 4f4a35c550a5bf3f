"""Reads vk.xml, and keeps what the Vulkan header in use declares.

The two may be of different versions. The header decides what exists and how it is spelled, which
also leaves out other platforms, provisional extensions and Vulkan SC.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element


@dataclass(frozen=True)
class Field:
    """A command's parameter, or a struct's member."""

    name: str
    type: str
    declaration: str
    pointers: int
    is_array: bool
    lengths: tuple[str, ...]  # for each level of pointer: C, in terms of the other fields
    stride: str  # the field that gives the distance between elements
    selector: str  # of a union: the field that tells which member is in use
    selections: tuple[str, ...]  # in a union: the selector's values for this member


@dataclass(frozen=True)
class Command:
    declared: tuple[str, ...]  # its spellings in the header, without "vk"
    spellings: tuple[str, ...]  # all that the registry knows, without "vk"
    result: str
    fields: tuple[Field, ...]
    tasks: frozenset[str]

    @property
    def name(self) -> str:
        return self.declared[0]


@dataclass(frozen=True)
class Struct:
    name: str
    is_union: bool
    fields: tuple[Field, ...]
    structure_type: str  # its sType; or ""
    extends: tuple[str, ...]


def _is_vulkan(element: Element) -> bool:
    return "vulkan" in element.get("api", "vulkan").split(",")


def _split(text: str) -> tuple[str, ...]:
    return tuple(part for part in text.split(",") if part)


def _group(elements: Iterable[Element], name_path: str) -> dict[str, list[str]]:
    """Gives each definition's name, followed by those of its aliases."""
    aliases = {e.get("name", ""): e.get("alias", "") for e in elements}
    groups: dict[str, list[str]] = defaultdict(list)
    for element in elements:
        root = name = element.get("name", element.findtext(name_path) or "")
        while aliases.get(root):
            root = aliases[root]
        if name not in groups[root]:
            groups[root].insert(0 if name == root else len(groups[root]), name)
    return groups


class Registry:
    def __init__(self, xml: str, header: str) -> None:
        """`header` is vulkan_core.h after the preprocessor."""
        root = ElementTree.fromstring(xml)
        self._words = frozenset(re.findall(r"\w+", header))
        types = [e for e in root.findall("types/type") if _is_vulkan(e)]
        self._spellings = {
            name: next((n for n in names if n in self._words), name)
            for names in _group(types, "name").values()
            for name in names
        }
        # The registry does not describe what the types of other headers hold.
        self.foreign = frozenset(
            e.get("name", "")
            for e in types
            if not e.get("category") and e.get("requires", "vk_platform") != "vk_platform"
        )
        self.structs = {s.name: s for s in map(self._struct, types) if s}
        commands = [e for e in root.findall("commands/command") if _is_vulkan(e)]
        groups = _group(commands, "proto/name")
        found = (self._command(e, groups) for e in commands if not e.get("alias"))
        self.commands = [command for command in found if command]
        self.formats = re.findall(r"^\s*VK_FORMAT_(?!FEATURE_)(\w+) = \d+,", header, re.MULTILINE)
        # The bytes, width and height of a block of each format that has one plane.
        self.blocks = {
            e.get("name", ""): [
                e.get("blockSize", "0"),
                *e.get("blockExtent", "1,1").split(",")[:2],
            ]
            for e in root.findall("formats/format")
            if e.get("name") in self._words and e.find("plane") is None
        }

    def spell(self, type_name: str) -> str:
        return self._spellings.get(type_name, type_name)

    def _field(self, element: Element) -> Field:
        type_name = self.spell(element.findtext("type", ""))
        text = element.text or ""
        for child in element:
            if child.tag != "comment":
                text += " " + (type_name if child.tag == "type" else child.text or "")
            text += child.tail or ""
        return Field(
            name=element.findtext("name", ""),
            type=type_name,
            declaration=" ".join(text.split()),
            pointers=text.count("*"),
            is_array="[" in text,
            lengths=_split(element.get("altlen", element.get("len") or "")),
            stride=element.get("stride", ""),
            selector=element.get("selector", ""),
            selections=tuple(v for v in _split(element.get("selection", "")) if v in self._words),
        )

    def _struct(self, element: Element) -> Struct | None:
        name = self.spell(element.get("name", ""))
        members = [e for e in element.findall("member") if _is_vulkan(e)]
        if not members or name not in self._words:
            return None
        structure_type = members[0].get("values", "")
        return Struct(
            name=name,
            is_union=element.get("category") == "union",
            fields=tuple(map(self._field, members)),
            structure_type=structure_type if structure_type in self._words else "",
            extends=tuple(map(self.spell, _split(element.get("structextends", "")))),
        )

    def _command(self, element: Element, groups: dict[str, list[str]]) -> Command | None:
        names = groups[element.findtext("proto/name", "")]
        declared = tuple(name[2:] for name in names if f"PFN_{name}" in self._words)
        if not declared:
            return None
        return Command(
            declared=declared,
            spellings=tuple(name[2:] for name in names),
            result=element.findtext("proto/type", ""),
            fields=tuple(self._field(e) for e in element.findall("param") if _is_vulkan(e)),
            tasks=frozenset(_split(element.get("tasks", ""))),
        )
