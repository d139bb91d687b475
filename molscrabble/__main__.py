"""The `molscrabble` command, under a name that is the same in a checkout and in the wheel."""

from service.cli import main

__all__ = ["main"]

if __name__ == "__main__":
    main()
