"""Runs Keelson beside its peers."""
