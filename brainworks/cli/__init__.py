"""The `brainworks` command: one thin module for each subcommand."""
