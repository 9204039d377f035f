"""The kernels in viper. `tilebeam.kernels` defines what each one does."""
