"""Smoke, fire and ink: incompressible flow on a grid. It knows no particle and no renderer."""
