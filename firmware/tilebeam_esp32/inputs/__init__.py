"""Devices that press keys."""
