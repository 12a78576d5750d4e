"""Large systems on the GPU. The CPU still makes every birth, so ids and random draws are the same on both."""
