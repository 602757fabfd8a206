"""Finds the equations of a document by its markup alone, with no help from dimgrade."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ENDINGS = {".tex", ".md", ".mdx", ".qmd", ".rmd", ".rst", ".typ", ".ipynb"}
ENVIRONMENTS = "equation|align|alignat|eqnarray|gather|multline|displaymath"
TEX_MATH = re.compile(
    rf"\$\$(.+?)\$\$|\\\[(.+?)\\\]|\\begin{{(?:{ENVIRONMENTS})\*?}}(.+?)\\end{{(?:{ENVIRONMENTS})"
    r"|(?<![\\$])\$([^$\n]+)\$|\\\((.+?)\\\)|:math:`([^`]+)`|```{math}(.+?)```"
    r"|(?<![ \t])(?P<indent>[ \t]*)\.\. math::([^\n]*\n(?:(?P=indent)[ \t]+[^\n]*\n|[ \t]*\n)*)",
    re.DOTALL,
)
TYPST_MATH = re.compile(r"(?<!\\)\$([^$]+)\$")
# A row that starts with its sign goes on with the one above.
ROW_END = re.compile(r"\\\\(?!\s*&?\s*[=+-])|\n\s*\n")
COMMAND = re.compile(r"\\(?:text|mathrm|SI|si|qty|label)(?:{[^}]*})+|\\[a-zA-Z]+|\"[^\"]*\"")


@dataclass
class Document:
    """A file, as the texts that dimgrade reads in it: all of it, or the Markdown cells of a notebook."""

    path: Path
    texts: list[str]

    @staticmethod
    def read(path: Path) -> "Document":
        text = path.read_bytes().decode()
        if path.suffix != ".ipynb":
            return Document(path, [text])
        cells = json.loads(text)["cells"]
        return Document(path, ["".join(own["source"]) for own in cells if own["cell_type"] == "markdown"])

    def write(self) -> None:
        cells = [{"cell_type": "markdown", "metadata": {}, "source": text} for text in self.texts]
        notebook = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
        self.path.write_bytes((notebook if self.path.suffix == ".ipynb" else self.texts[0]).encode())

    def equations(self, text: int) -> Iterator[tuple[int, int]]:
        """The start and the end of each that has a symbol."""
        source = self.texts[text]
        for math in (TYPST_MATH if self.path.suffix == ".typ" else TEX_MATH).finditer(source):
            start, end = math.span(math.lastindex or 0)
            if "%" in source[source.rfind("\n", 0, start) + 1 : start] and self.path.suffix == ".tex":
                continue
            cuts = [cut.span() for cut in ROW_END.finditer(source, start, end)]
            firsts, lasts = [start, *(cut[1] for cut in cuts)], [*(cut[0] for cut in cuts), end]
            for first, last in zip(firsts, lasts, strict=True):
                row = source[first:last]
                if "=" in row and re.search("[a-zA-Z]", COMMAND.sub("", row)):
                    yield first, last


def documents(folder: Path) -> list[Document]:
    """Those that can be read. Any other is named."""
    found = []
    for path in sorted(path for path in folder.rglob("*") if path.suffix.lower() in ENDINGS):
        try:
            found.append(Document.read(path))
        except (ValueError, KeyError, OSError) as error:
            print(f"left out {path}: {error}")
    return found


def copy_of(folder: Path, scratch: Path) -> Path:
    # The folder's own settings could turn the check off, and its history is not needed.
    ignored = shutil.ignore_patterns(".git", "dimgrade.toml")
    return shutil.copytree(folder, scratch / "copy", ignore=ignored, copy_function=shutil.copyfile)
