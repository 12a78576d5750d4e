"""Emberstage beside its peers, on the same work. They are never needed to run it."""
