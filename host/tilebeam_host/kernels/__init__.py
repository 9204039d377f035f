"""The kernels in numpy. `tilebeam.kernels` defines what each one does."""
