"""Let ``python -m rejectlab`` run the command."""

from rejectlab.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
