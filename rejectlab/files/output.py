"""Write a file whole or not at all, and never over other work."""

import json
import math
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


def require_free(path: Path, inputs: Iterable[Path] = (), overwrite: bool = False) -> None:
    """Insist that writing to `path` would destroy no input, and nothing else unasked."""
    if not path.parent.is_dir():
        raise ValueError(f"Cannot write {path}: there is no folder {path.parent}.")
    if not path.exists():
        return
    if any(source.exists() and path.samefile(source) for source in inputs):
        raise ValueError(f"{path} is an input, and is never replaced. Choose another name.")
    if not path.is_file():
        raise ValueError(f"{path} is not an ordinary file. Give the name of a file to write.")
    if not overwrite:
        raise ValueError(f"{path} already exists. Choose another name, or pass --overwrite to replace it.")


@contextmanager
def atomic(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yield a draft to write, which becomes `path` only if all goes well."""
    require_free(path, overwrite=overwrite)
    draft = path.resolve().with_name(f".rejectlab-{secrets.token_hex(6)}.tmp")
    try:
        yield draft
        require_free(path, overwrite=overwrite)  # it may have appeared meanwhile
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path.resolve())
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str, overwrite: bool = False) -> None:
    with atomic(path, overwrite) as draft:
        draft.write_text(text, encoding="utf-8")


def strict_json(value: object) -> str:
    """Return JSON that any parser reads: an infinity is the string "Infinity" or "-Infinity"."""

    def strict(part: object) -> object:
        if isinstance(part, dict):
            return {name: strict(item) for name, item in part.items()}
        if isinstance(part, list | tuple):
            return [strict(item) for item in part]
        if isinstance(part, float) and not math.isfinite(part):
            return None if math.isnan(part) else json.dumps(part)
        return part

    return json.dumps(strict(value), indent=2, allow_nan=False)
