"""A note for when an output file's extension promises something other than what was written."""

from pathlib import Path

from regine.cli.console import note
from regine.writing.formats import Format

_SUGGESTED_FORMATS: dict[str, Format] = {
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".csv", ".tsv", ".xls", ".xlsx", ".ods"], "csv"),
    ".fen": "fen",
}
_PICTURES = {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".pdf"}


def note_misleading_name(path: str | None, written: Format, *, has_formats: bool = True) -> None:
    """`has_formats` says whether the command takes --format."""
    extension = Path(path or "").suffix.lower()
    suggested = _SUGGESTED_FORMATS.get(extension, written)
    if extension in _PICTURES:
        advice = "not a picture: `regine draw` makes an .svg or .png of it"
    elif suggested == written:
        return
    elif has_formats:
        advice = f"whatever its name: --format {suggested} writes {suggested.upper()}"
    else:
        advice = "whatever its name: `regine check --json` turns it into JSON"
    note(f"{path} holds text in the {written} format, {advice}")
