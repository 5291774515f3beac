"""Pickles made by version 0.1.0 look for `Conflict` here."""

from regine.rules.attacks import Conflict

__all__ = ["Conflict"]
