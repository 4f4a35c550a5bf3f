"""usage: main.py VK_XML FOLDER < PREPROCESSED_VULKAN_HEADER

Writes the layer's generated code to FOLDER.
"""

import sys
from pathlib import Path

import dispatch
import entries
from copies import Copier
from registry import Registry


def generate(registry: Registry) -> dict[str, str]:
    """Gives the text of each file, by its name."""
    copier = Copier(registry)
    files = {
        "commands.h": dispatch.header(registry),
        "commands.c": dispatch.source(registry),
        "copies.h": copier.header(),
        "copies.c": copier.source(),
        "entries.h": entries.header(registry),
        "hooks.c": entries.hooks(registry),
        "players.c": entries.players(registry),
    }
    notice = "/* Generated from vk.xml by agent/layer/generate. */"
    return {name: "\n".join((notice, *lines, "")) for name, lines in files.items()}


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    registry = Registry(Path(sys.argv[1]).read_text(encoding="utf-8"), sys.stdin.read())
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in generate(registry).items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
