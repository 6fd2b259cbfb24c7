"""Make the manual's pictures from real runs: python scripts/pictures.py"""

import io
import os
import pty
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.text import Text
from sklearn.datasets import load_breast_cancer

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
COLT = [sys.executable, "-m", "colt_calc"]
COLUMNS = 84


def on_a_terminal(line: str) -> str:
    reader, terminal = pty.openpty()
    environment = os.environ | {
        "COLUMNS": str(COLUMNS),
        "LINES": "50",
        "TERM": "xterm-256color",
        "NO_COLOR": "",
    }
    process = subprocess.Popen([*COLT, *line.split()], stdout=terminal, env=environment)
    os.close(terminal)
    screen = b""
    with suppress(OSError):  # how Linux says that the terminal has closed
        while chunk := os.read(reader, 4096):
            screen += chunk
    if process.wait():
        raise SystemExit(f"colt {line} failed")
    return screen.decode().replace("\r\n", "\n")


def screenshot(line: str, path: Path) -> None:
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(f"$ colt {line}", highlight=False)
    console.print(Text.from_ansi(on_a_terminal(line).rstrip()))
    picture = console.export_svg(title="colt", unique_id="colt")
    # Rich would fetch a web font; an installed one keeps the picture self-contained.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace(
        "Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace"
    )
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1).replace("&#160;", " ")
    path.write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    screenshot("bound vc --d 3 --eps 0.1", IMAGES / "bound.svg")
    box = "simulate box --n 2 --mass 1 --bound scenario --find-m --plot"
    subprocess.run([*COLT, *box.split(), IMAGES / "box.png"], check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "cancer.csv")
        load_breast_cancer(as_frame=True).frame.to_csv(data, index=False)
        curve = f"simulate dataset --data {data} --learner adaboost --eps 0.06 --find-m --plot"
        subprocess.run(
            [*COLT, *curve.split(), IMAGES / "cancer.png"], check=True, capture_output=True
        )
