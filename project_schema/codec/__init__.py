"""Reads, checks, writes and addresses the structs, all from their declarations."""
