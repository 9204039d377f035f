"""Tilebeam on an ESP32 board. Importing this package selects the viper kernels."""

from tilebeam import kernels as _kernels

BOARDS_FOLDER = __file__.rpartition("/")[0] + "/boards"

_kernels.use("tilebeam_esp32.kernels")
