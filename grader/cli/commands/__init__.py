"""One module for each subcommand of `grade`. Each defines `command`."""
