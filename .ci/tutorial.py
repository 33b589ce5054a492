"""Follows docs/tutorial.md word for word, in an empty folder outside the checkout.

Each file that it shows is written and each command is run, in a terminal. What it builds must be
examples/delver. Without --install, the commands in target/debug stand in for the installed ones.
"""

import argparse
import os
import pty
import re
import select
import subprocess
import sys
import tempfile
import termios
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"(?:^`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FULL_SCREEN = b"\x1b[?1049h"
# Explore and fight a little, then quit. Each key waits for the screen to be still.
KEYS = [b"o", b"\t", b"o", b"\t", b"o", b"\x03"]
STILL_SECONDS = 0.5


def run(command: str, folder: Path) -> tuple[int, str]:
    """Its exit status and output. If it takes the whole screen, it is played."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    with subprocess.Popen(
        ["setsid", "--ctty", "--wait", "bash", "-c", command],
        cwd=folder,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
    ) as process:
        output, keys = b"", iter(KEYS)
        while (ready := select.select([ours], [], [], STILL_SECONDS)[0]) or process.poll() is None:
            if ready:
                output += os.read(ours, 1 << 16)
            elif FULL_SCREEN in output:
                os.write(ours, next(keys, b""))
    os.close(ours)
    os.close(theirs)
    return process.returncode, output.decode(errors="replace")


def check(command: str, folder: Path) -> None:
    print("$", command, flush=True)
    status, output = run(command, folder)
    if command.endswith("# fails"):
        is_right = "1 passed; 1 failed" in re.sub(r"\x1b[\[(][0-9;]*[a-zA-Z]", "", output)
    else:
        is_right = status == 0 and "warning:" not in output
    if not is_right:
        sys.exit(f"{output}\nThat is not what the tutorial says (exit {status}).")


def patch(file: Path, diff: str) -> None:
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(it[1:] for it in lines if it[0] != other) for other in "+-")
    file.write_text(file.read_text().replace(old, new))


def follow(tutorial: str, folder: Path, install: bool) -> dict[str, str]:
    """The files that it showed, as they end up."""
    shown = set()
    for name, language, text in BLOCK.findall(tutorial):
        if language == "diff":
            patch(folder / name, text)
        elif name:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
            shown.add(name)
        else:
            for command in text.splitlines():
                if command.startswith("cd "):
                    folder /= command.removeprefix("cd ")
                elif install or not command.startswith("cargo install"):
                    check(command, folder)
    return {name: (folder / name).read_text() for name in shown}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--install", action="store_true", help="run `cargo install` too")
    install = parser.parse_args().install
    with tempfile.TemporaryDirectory() as scratch:
        commands = Path(scratch, "bin") if install else ROOT / "target/debug"
        os.environ.update(
            UNDELVE=ROOT.as_uri(),
            UNDELVE_HOME=f"{scratch}/home",
            PATH=f"{commands}:{os.environ['PATH']}",
            TERM="xterm-256color",
            CARGO_INSTALL_ROOT=scratch,
            CARGO_TARGET_DIR=str(ROOT / "target/tutorial"),
        )
        built = follow((ROOT / "docs/tutorial.md").read_text(), Path(scratch), install)
    example = ROOT / "examples/delver"
    wanted = {str(it.relative_to(example)): it.read_text() for it in example.glob("*/*")}
    if differing := sorted({name for name, _ in built.items() ^ wanted.items()}):
        sys.exit(f"The tutorial and examples/delver differ in {', '.join(differing)}.")


if __name__ == "__main__":
    main()
