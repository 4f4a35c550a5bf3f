"""The layer's generator, on a registry that is newer than any real one."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "agent/layer/generate"))

from entries import role_of  # noqa: E402
from main import generate  # noqa: E402
from registry import Registry  # noqa: E402


def command(name, parameters="", tasks="state"):
    return f"""<command tasks="{tasks}"><proto><type>void</type> <name>vk{name}</name></proto>
        <param><type>VkCommandBuffer</type> <name>commandBuffer</name></param>{parameters}
        </command>"""


COUNT = "<param><type>uint32_t</type> <name>count</name></param>"
XML = f"""<registry><types>
    <type category="struct" name="VkWarpInfo">
        <member values="VK_STRUCTURE_TYPE_WARP_INFO"><type>int</type> <name>sType</name></member>
        <member>const <type>void</type>* <name>pNext</name></member>
        <member><type>uint32_t</type> <name>bits</name></member>
        <member len="latexmath" altlen="(bits + 31) / 32">const <type>uint32_t</type>*
            <name>pMask</name></member>
        <member><type>VkPipelineLayout</type> <name>layout</name></member>
    </type></types><commands>
    {command("CmdWarp", COUNT + '<param len="count">const <type>VkWarpInfo</type>* '
             '<name>pInfos</name></param>', "action")}
    <command name="vkCmdWarpKHR" alias="vkCmdWarp"/>
    {command("CmdLaunch", "<param>const <type>void</type>* <name>pBlob</name></param>", "action")}
    {command("CmdSetMood")}
    {command("CmdDrawWell", tasks="action")}
    {command("CmdCopyTensor", tasks="action")}
    {command("CmdEndRendering2", tasks="action,state")}
    {command("CmdNewerThanTheHeader")}
    </commands></registry>"""
HEADER = """VkWarpInfo VK_STRUCTURE_TYPE_WARP_INFO PFN_vkCmdWarpKHR PFN_vkCmdLaunch PFN_vkCmdSetMood
    PFN_vkCmdDrawWell PFN_vkCmdCopyTensor PFN_vkCmdEndRendering2"""


class Generator(unittest.TestCase):
    registry = Registry(XML, HEADER)
    files = generate(registry)

    def test_an_action_without_a_name_of_ours_is_still_a_stage(self):
        self.assertEqual(
            {each.name: role_of(each) for each in self.registry.commands},
            {
                "CmdWarpKHR": "OTHER",
                "CmdLaunch": "OTHER",
                "CmdSetMood": "STATE",
                "CmdDrawWell": "DRAW",
                "CmdCopyTensor": "TRANSFER",
                "CmdEndRendering2": "PASS_END",
            },
        )

    def test_the_header_decides_what_exists_and_every_spelling_finds_it(self):
        self.assertIn('{"vkCmdWarp", PT_CmdWarpKHR, true}', self.files["commands.c"])
        self.assertIn('{"vkCmdWarpKHR", PT_CmdWarpKHR, true}', self.files["commands.c"])
        self.assertNotIn("NewerThanTheHeader", "".join(self.files.values()))

    def test_copies_follow_lengths_and_keep_layouts(self):
        self.assertIn("(size_t)(s->count) * sizeof *s->pInfos", self.files["hooks.c"])
        self.assertIn("pt_own_VkWarpInfo(arena", self.files["hooks.c"])
        self.assertIn("(size_t)((s->bits + 31) / 32) * sizeof *s->pMask", self.files["copies.c"])
        self.assertIn("PT_KEPT_LAYOUT, PT_KEY(s->layout)", self.files["copies.c"])

    def test_a_pointer_without_a_size_is_refused_by_name(self):
        self.assertIn('pt_arena_refuse(arena, s->pBlob, "CmdLaunch.pBlob")', self.files["hooks.c"])


if __name__ == "__main__":
    unittest.main()
