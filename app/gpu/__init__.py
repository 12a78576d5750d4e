"""Drawing and stepping on a graphics adapter, through wgpu. What the CPU does is the reference."""
