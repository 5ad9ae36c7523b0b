"""Handles, idempotency keys and session history: all that outlives a call."""

from .store import ScopedStore, Store, StoreError, open_store, state_folder

__all__ = ["ScopedStore", "Store", "StoreError", "open_store", "state_folder"]
