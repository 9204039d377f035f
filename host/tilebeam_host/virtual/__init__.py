"""The virtual board: a stand-in ESP32 for the real firmware, and models of what is wired to it."""
