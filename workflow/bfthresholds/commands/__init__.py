"""The subcommands of `bfthresholds`. Each imports only what it needs, when it runs."""
