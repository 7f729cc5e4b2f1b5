"""Turn a missing optional dependency into the command that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Wrap the imports that one of the package's extras provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name is None:  # already explained by an inner `needs`
            raise
        from importlib.metadata import requires

        wanted = [line for line in requires("rejectlab") or [] if f"extra == '{extra}'" in line]
        packages = " ".join(f'"{line.partition(";")[0].strip()}"' for line in wanted)
        raise ModuleNotFoundError(
            f"{error.name} is not installed. It belongs to rejectlab's '{extra}' extra. "
            f"Install that with: python -m pip install {packages}"
        ) from None
