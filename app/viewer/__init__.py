"""The 3D workshop. Only `stage` and `window` touch VTK; what a key does is plain logic in `workshop`."""
