import platform
import resource
from pathlib import Path

import pytest

from bot.ops.memory import release_freed_memory


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc is asked")
def test_memory_freed_between_blocks_still_in_use_goes_back_to_the_system():
    blocks = [b"x" * (50_000 + number) for number in range(1000)]
    del blocks[::2]
    before = resident_bytes()

    release_freed_memory()

    assert before - resident_bytes() > 15_000_000
