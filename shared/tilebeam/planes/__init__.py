"""ExtGraph's tile map engine: bit planes in the layout of the TI-89 and TI-92+."""
