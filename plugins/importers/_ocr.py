"""Reads the text in a picture with the Tesseract program."""

from __future__ import annotations

import functools
import io
import os
import shutil
from typing import TYPE_CHECKING

from cortive_kit import KitError, Settings

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_LANGUAGES = 4
_MIN_CONFIDENCE = 40


class Ocr:
    """`obstacle` says why no text can be read, and is "" when it can."""

    def __init__(self, settings: Settings) -> None:
        options = settings.options("importers.ocr", enabled=True, languages=())
        self._wanted = [name for entry in options["languages"] for name in str(entry).split("+")]
        self._program = shutil.which("tesseract") if options["enabled"] else None
        self.obstacle = ""
        if not self._program:
            self.obstacle = "Tesseract is not installed" if options["enabled"] else "OCR is off"

    @property
    def version(self) -> int:
        """Higher with Tesseract, so that files are read again once it is installed."""
        return 1 if self.obstacle else 2

    def read(self, image: Image, dpi: int) -> str:
        # Tesseract gets bare pixels. Given the file, it would take text for a list of addresses.
        pixels = io.BytesIO()
        image.convert("L").save(pixels, "PPM")
        layout = "1" if "osd" in self._installed else "3"
        options = ["-l", self._languages(), "--psm", layout, "--dpi", str(dpi)]
        options += ["-c", "tessedit_create_tsv=1"]
        return _confident_lines(self._run(["stdin", "stdout", *options], pixels.getvalue()))

    @functools.cached_property
    def _installed(self) -> list[str]:
        return self._run(["--list-langs"], b"").splitlines()[1:]

    def _languages(self) -> str:
        if absent := [name for name in self._wanted if name not in self._installed]:
            raise KitError(
                f"Tesseract lacks the language {absent[0]}; install it, and add the file"
            )
        every = sorted(set(self._installed) - {"osd", "snum", "equ"}, key=lambda n: (n != "eng", n))
        return "+".join(self._wanted or (every if 0 < len(every) <= _MAX_LANGUAGES else ["eng"]))

    def _run(self, arguments: list[str], data: bytes) -> str:
        import subprocess

        # Files are read side by side already, and Tesseract's own threads slow each other down.
        environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        command = [str(self._program), *arguments]
        done = subprocess.run(command, input=data, capture_output=True, env=environment)
        if done.returncode:
            raise KitError(f"Tesseract failed on it, with status {done.returncode}")
        return done.stdout.decode(errors="replace")


def _confident_lines(table: str) -> str:
    """The lines in Tesseract's table of words, less those that it made up from a photo's grain."""
    lines: dict[tuple[str, ...], list[tuple[float, str]]] = {}
    for row in table.splitlines():
        cells = row.split("\t")
        if len(cells) == 12 and cells[0] == "5" and cells[11].strip():
            lines.setdefault(tuple(cells[1:5]), []).append((float(cells[10]), cells[11]))
    kept = [words for words in lines.values() if max(words)[0] >= _MIN_CONFIDENCE]
    return "\n".join(" ".join(word for _, word in words) for words in kept)
