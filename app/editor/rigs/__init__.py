"""Rigs in the editor: their bones on the stage, their names in the inspector, and their events on the timeline."""
