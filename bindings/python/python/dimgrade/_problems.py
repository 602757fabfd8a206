"""Problems from files, and the built-in ones."""

from __future__ import annotations

import codecs
import gzip
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._encoding import to_json, well_formed
from ._fields import Fields, from_keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOST_FAULTS_SHOWN = 20


@dataclass(frozen=True)
class Row:
    place: str
    fields: dict[str, Any]
    error: str | None
    warnings: list[str]


def corpus() -> list[dict[str, Any]]:
    """The built-in problems, as `dimgrade corpus --json` prints them.

    >>> from dimgrade import grade
    >>> problem = corpus()[0]
    >>> grade(problem["answer"], problem).verdict
    'correct'
    """
    return [json.loads(line) for line in _native.CORPUS.split("\n") if line]


def load_problems(path: str | os.PathLike[str], **fields: Unpack[Fields]) -> list[dict[str, Any]]:
    """Reads and checks the problems in a TOML, JSON Lines, JSON, CSV or TSV file.

    Each has its row's fields and its `id`. A row in SciBench's layout also gets `question` and `family`.
    As on the command line, each `dimgrade.toml` above it applies: each problem carries its settings.

    Args:
        path: A file, or a folder: then all such files directly in it, in the order of their names.
        **fields: Fields and settings to set in every problem, such as `decimal="comma"`.

    Raises:
        ValueError: There are no problems, or some are invalid. Each is named with its file and line.
        OSError: A file cannot be read.
    """
    return checked(rows_at(Path(path), from_keywords(fields)), str(path))


def rows_at(path: Path, shared: Mapping[str, Any], preset: _native.ChemQa | None = None) -> list[Row]:
    files = sorted(filter(_holds_problems, path.iterdir())) if path.is_dir() else [path]
    nearest = _settings_above(Path(os.path.abspath(path)))
    return [row for file in files for row in rows_in(_read_text(file), file, shared, nearest, preset)]


def rows_in(
    source: str,
    file: Path,
    shared: Mapping[str, Any],
    nearest: _native.SettingsFile | None,
    preset: _native.ChemQa | None,
) -> list[Row]:
    rows = json.loads(_native.read_rows(source, _name_of(file), to_json(shared), nearest, preset))
    return [Row(place=f"{file}:{row.pop('line')}", **row) for row in rows]


def checked(rows: Iterable[Row], origin: str) -> list[dict[str, Any]]:
    """The problems of `rows`, if all are valid. Leaving some out would change a score unnoticed."""
    problems, faults = [], []
    places: dict[str, str] = {}
    for row in rows:
        for warning in row.warnings:
            warnings.warn(f"{row.place}: {warning}", stacklevel=3)
        if row.error:
            faults.append(f"{row.place}: {row.error}")
        elif (first := places.setdefault(row.fields["id"], row.place)) != row.place:
            faults.append(f"{row.place}: the id `{row.fields['id']}` is also used at {first}")
        problems.append(row.fields)
    if len(faults) > _MOST_FAULTS_SHOWN:
        faults[_MOST_FAULTS_SHOWN:] = [f"and {len(faults) - _MOST_FAULTS_SHOWN} more"]
    if faults or not problems:
        raise ValueError("\n".join(faults) or f"found no problems in {origin}")
    return problems


def _settings_above(path: Path) -> _native.SettingsFile | None:
    files = (folder / _native.SETTINGS_FILE for folder in [path, *path.parents])
    file = next((file for file in files if file.is_file()), None)
    if file is None:
        return None
    text, above = _read_text(file), file.parent.parent
    is_outermost = _native.SettingsFile.is_root(text) or above == file.parent
    outer = None if is_outermost else _settings_above(above)
    return _native.SettingsFile(text, well_formed(str(file), "the path"), outer)


def _name_of(file: Path) -> str:
    return well_formed(file.name, "the file's name")


def _holds_problems(file: Path) -> bool:
    is_ours = file.name != _native.SETTINGS_FILE and not file.name.startswith(".")
    return is_ours and _native.is_problem_file(_name_of(file)) and file.is_file()


def _read_text(file: Path) -> str:
    data = gzip.decompress(file.read_bytes()) if file.suffix.lower() == ".gz" else file.read_bytes()
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{file}: {_native.why_not_text(data)}") from None
    if not _native.is_problem_file(_name_of(file)):
        raise ValueError(f"{file} is not a .toml, .jsonl, .ndjson, .json, .csv or .tsv file")
    return text
