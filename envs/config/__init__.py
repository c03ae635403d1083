"""The environments' options, parsed and checked."""
