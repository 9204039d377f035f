"""Tilebeam on the desktop. Importing this package selects the numpy kernels."""

from tilebeam import kernels as _kernels

_kernels.use("tilebeam_host.kernels")
