"""From specs and overrides to a plan: pure passes, one a file."""
