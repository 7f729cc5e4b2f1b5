"""The ``rejectlab`` command."""

import os
import sys
import warnings
from collections.abc import Sequence

from rejectlab.cli.parser import make_parser

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status: 0, or 2 with a message on standard error."""
    options = make_parser().parse_args(argv)
    from rejectlab.cli import commands  # after parsing, so that --help is quick

    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(f"rejectlab: {message}", file=sys.stderr)
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which do not matter here
            result = getattr(commands, options.command)(options)
        encoding = sys.stdout.encoding or "utf-8"
        print(result.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:  # as in `rejectlab ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else error)
    except MemoryError:
        return _fail(
            "Out of memory. Count the rows by score and label in SQL, and pass the counts as --weight."
        )
    except (ValueError, ModuleNotFoundError) as error:
        return _fail(error)
    return 0


def _fail(message: object) -> int:
    print(f"rejectlab: error: {message}", file=sys.stderr)
    return 2
