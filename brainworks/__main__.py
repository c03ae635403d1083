"""`python -m brainworks` is the `brainworks` command."""

from brainworks.cli.main import main

if __name__ == "__main__":
    main()
