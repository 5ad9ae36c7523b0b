"""The policy that every call passes, whichever interface it came by."""
