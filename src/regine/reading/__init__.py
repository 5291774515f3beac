"""Boards from text."""
