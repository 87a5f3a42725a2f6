"""`python -m reversi_edu` is the `reversi-edu` command."""

from reversi_edu.cli import main

if __name__ == "__main__":
    main()
