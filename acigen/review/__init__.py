"""What a reviewer needs to know: changes between two plans, and faults of one."""
