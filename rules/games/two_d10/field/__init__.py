"""Getting about, in zones or on a grid."""
