"""However an answer is written in a real kernel, it is correct and saved, and its file works."""

import subprocess
import sys

import pytest
from jupyter_client.manager import start_new_kernel

from tests.classroom.students import write_files
from tests.course.readers import OWN_FILES, TAKE, WAYS_TO_BE_RIGHT

FIRST_CELL = "from crossword.course import check, open_player\nmy_player = open_player(globals())"
AFTER_A_RESTART = """
import os, runpy, sys
for folder in sys.argv[1:]:
    os.chdir(folder)
    sys.path[0] = folder
    player = runpy.run_path("my_player.py")
    assert player["take"]("AB?A", "z") == "ABA", folder
    assert "reference" not in player["take"].__module__ and player["main"].__doc__, folder
"""


class Kernel:
    def __init__(self):
        self.manager, self.client = start_new_kernel()

    def run(self, cell):
        """What a cell shows."""
        shown = []

        def keep(message):
            shown.append(message["content"].get("data", {}).get("text/plain", ""))

        self.client.execute_interactive(cell, output_hook=keep, timeout=600)
        return "".join(shown)

    def start_a_lesson(self, folder):
        write_files(folder, OWN_FILES)
        self.run(f"%reset -f in\n%reset -f\n%cd {folder}")
        self.run("import os; os.environ.pop('CROSSWORD_PLAYER', 0); del os, _ih[:]")
        self.run(FIRST_CELL)

    def debug(self, command, **arguments):
        request = {"type": "request", "seq": 1, "command": command, "arguments": arguments}
        self.client.control_channel.send(self.client.session.msg("debug_request", request))
        return self.client.get_control_msg(timeout=120)["content"]


@pytest.fixture
def kernel():
    kernel = Kernel()
    yield kernel
    kernel.client.stop_channels()
    kernel.manager.shutdown_kernel(now=True)


def test_every_way_is_correct_and_saved_twice(kernel, tmp_path):
    for name, cells in WAYS_TO_BE_RIGHT.items():
        kernel.start_a_lesson(tmp_path / name)
        for said in "Saved in my_player.py", "in my_player.py already":
            for cell in cells if "Saved" in said else ():
                kernel.run(cell)
            shown = kernel.run("check(take)")
            assert shown.startswith("take: correct."), (name, shown)
            is_checked = "check(take)" in cells[-1]
            assert ("already" if is_checked else said) in shown, (name, shown)
        assert kernel.run("my_player") == "Your player: 1 of its 24 parts are yours.\ntake", name
    folders = [tmp_path / name for name in WAYS_TO_BE_RIGHT]
    subprocess.run([sys.executable, "-c", AFTER_A_RESTART, *folders], check=True)
    assert "testing" not in (tmp_path / "tried_out/my_player.py").read_text("utf-8")
    for name in "loop", "loop_that_failed_at_first", "filled_by_a_call":
        source = (tmp_path / name / "my_player.py").read_text("utf-8")
        assert "USES = {}" in source
        assert "(USES)" not in source.replace("fill(USES)", "")


@pytest.mark.slow
def test_a_check_with_the_debugger_on(kernel, tmp_path):
    kernel.start_a_lesson(tmp_path)
    kernel.debug("initialize", clientID="test", adapterID="python")
    assert kernel.debug("attach")["success"]
    path = kernel.debug("dumpCell", code=TAKE)["body"]["sourcePath"]
    kernel.debug("setBreakpoints", source={"path": path}, breakpoints=[{"line": 2}])
    kernel.debug("configurationDone")
    kernel.run(TAKE)
    kernel.client.execute("verdict = check(take)")
    while (event := kernel.client.get_iopub_msg(timeout=120)["content"]).get("event") != "stopped":
        assert "WARNING" not in event.get("text", "")
    kernel.debug("setBreakpoints", source={"path": path}, breakpoints=[])
    kernel.debug("continue", threadId=event["body"]["threadId"])
    assert "Saved in my_player.py" in kernel.run("verdict")

    kernel.run("from crossword.course.checking import watch; watch.CPU_SECONDS = 1")
    assert "too slow" in kernel.run("def take(rack, tile):\n    while True: pass\ncheck(take)")
    cheat = "def best_play(board, rack, lexicon): return cw.best_play(board, rack)"
    kernel.run(f"watch.CPU_SECONDS = 100\n{cheat}")
    assert "not yours yet" in kernel.run("check(best_play)")
