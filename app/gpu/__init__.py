"""Drawing and stepping on a graphics adapter, through wgpu. The rasteriser and the CPU's simulation are the reference."""
