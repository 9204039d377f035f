"""Lights and sound."""
