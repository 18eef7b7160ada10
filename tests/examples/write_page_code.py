"""Usage: write_page_code.py PAGE OUTPUT...

Writes each C excerpt of the embedding page as a function, for a compiler to check. The page's first
block is a whole file, which test_offscreen.py compares with the example.
"""
import re
import sys
from pathlib import Path

HOST = """#include <stdio.h>
#include <vksight/vksight.h>

extern vks_context *context;
extern vks_watcher *watcher;
extern vks_plan *plan;
extern vks_error error;
extern vks_frame frame;
extern VkCommandBuffer commands;
extern VkImageView view;
extern VkDescriptorBufferInfo boxes;
extern uint32_t slot;
extern double seconds;
"""

blocks = re.findall(r"^```c\n(.*?)^```", Path(sys.argv[1]).read_text("utf-8"), re.S | re.M)[1:]
functions = [f"void excerpt_{i}(void);\nvoid excerpt_{i}(void) {{\n{block}}}\n"
             for i, block in enumerate(blocks)]
for output in sys.argv[2:]:
    Path(output).write_text("\n".join([HOST, *functions]), "utf-8")
