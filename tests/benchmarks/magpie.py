"""Running an existing copy of MAGPIE, which must know ENABLE as the lexicon TWL_ENABLE."""

import os
import pty
import re
import resource
import subprocess
from contextlib import contextmanager
from pathlib import Path

import crossword as cw

SYNC = ["set", "-mode", "sync", "-hr", "false", "-shprompt", "false", "-shwithmoves", "false"]
OPTIONS = ["-lex", "TWL_ENABLE", "-threads", "1", "-savesettings", "false"]
STATIC = ["-numplays", "1", "-r1", "best", "-r2", "best"]
# The lone "-" tells it that the other rack is not known.
SIMULATE = "gsimulate - -numplays 15 -plies 2 -iterations 2500 -minplayiterations 30 -scond 99"
ENDGAME = "endgame -eplies 3 -etlim 15"
MOVE = r"(\(.*?\)|pass|\S+ \S+)"


class Magpie:
    def __init__(self, folder):
        self.folder = Path(folder).resolve()
        self.program = self.folder / "bin" / "magpie"
        if not self.program.exists():
            raise SystemExit(f"there is no {self.program}")

    def run(self, *arguments, commands=""):
        """The CPU seconds that one run takes, and what it prints."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        printed = subprocess.check_output(
            [self.program, *map(str, arguments), *OPTIONS],
            cwd=self.folder,
            input=commands,
            text=True,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed

    def autoplay_seconds(self, games, seed):
        """CPU seconds for some games of self-play, less its start-up."""
        whole, printed = self.run("autoplay", "games", games + 1, "-seed", seed)
        assert f"Games Played: {games + 1}" in printed, printed
        return whole - self.run("autoplay", "games", 1, "-seed", seed)[0]

    def commands_seconds(self, commands, baseline, *settings):
        """CPU seconds for some commands, less those for a baseline; and what they print."""
        whole, printed = self.run(*SYNC, *settings, commands="\n".join(commands) + "\n")
        return whole - self.run(*SYNC, *settings, commands="\n".join(baseline) + "\n")[0], printed

    @contextmanager
    def player(self, looks_ahead=False):
        """Its score-plus-leave player, or its simulating and endgame player, as a strategy."""
        ours, theirs = pty.openpty()  # on a terminal, it writes each answer at once
        settings = ["-ttfraction", "0.002", "-seed", "1"] if looks_ahead else STATIC
        command = [self.program, *SYNC, *settings, *OPTIONS]
        pipes = {"stdin": subprocess.PIPE, "stdout": theirs, "text": True}
        with subprocess.Popen(command, cwd=self.folder, **pipes) as process, open(ours) as answers:
            os.close(theirs)
            yield Player(process, answers, looks_ahead)


class Player:
    __name__ = "magpie"

    def __init__(self, process, answers, looks_ahead):
        self.process, self.answers, self.looks_ahead = process, answers, looks_ahead

    def __call__(self, position):
        command = SIMULATE if position.bag_size else ENDGAME
        command = command if self.looks_ahead else "generate"
        print(f"cgp {with_both_racks(position)}\n{command}", file=self.process.stdin, flush=True)
        if command == ENDGAME:
            self.skip_to(r"Play\s")
            return self.skip_to(rf"\s*{MOVE}")[1]
        return self.skip_to(rf"\s*1:\s+{MOVE}")[1]

    def skip_to(self, pattern):
        while True:
            line = self.answers.readline()
            assert line and "(error" not in line, line
            if match := re.match(pattern, line):
                return match

    def seconds(self):
        """The CPU time that it has taken so far."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def with_both_racks(position):
    """CGP with unseen tiles for the other rack, since MAGPIE takes whatever is left as the bag."""
    stand_in = position.unseen[: len(position.unseen) - position.bag_size]
    return cw.to_cgp(
        cw.Position(position.board, position.rack, scores=position.scores, opponent_rack=stand_in)
    )
