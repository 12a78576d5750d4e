"""Exports an effect into the rig that it was made on."""
