"""The parts on a board, from their datasheets. They share no code or table with the drivers."""
