"""The rows of a system's two tables, which have a column for each particle.

`state` is what checkpoints keep. Behaviours reserve further rows after these. Times in it are the system's own
time, which runs at its play speed. `scratch` holds what lasts only one step.
"""

KEY = 0
"""A whole number under 2⁵³, so that a float holds it exactly."""
BIRTH = 1
END = 2
"""The age at which it dies, as far as is known. Negative if the cap turned it away."""
FREE = 3
"""The age at which it leaves the physics for a timed attractor."""
LIFETIME = 4
SEAMS = 5
"""The loop seams that it has crossed."""
GONE = 6
"""1 once its death has been reported. It may stay for its trail."""
ARRIVED = 7
"""Which of the system's attractors it reached, from 1."""
X, Y, VX, VY = 8, 9, 10, 11
DRAWN_VX, DRAWN_VY = 12, 13
"""The velocity with everything that is added to it."""
DAMPING = 14
ROTATION, SPIN = 15, 16
FADE = 17
"""Multiplies the noise."""
SCALE_X, SCALE_Y = 18, 19
CORE_ROWS = 20

AGE = 0
"""Its age when its part of the step begins."""
SPAN = 1
"""How long it is in the physics during this step."""
LIFE = 2
"""The share of its lifetime that has passed, in the middle of the span."""
MID_X, MID_Y = 3, 4
"""Where forces are read. The middle of the span keeps orbits from spiralling out."""
AX, AY = 5, 6
UX, UY = 7, 8
"""Velocity that is added for this step only."""
PACE = 9
"""Multiplies the velocity."""
FROM_X, FROM_Y = 10, 11
CURVE = 12
"""The values of the life curve that was last asked for."""
SPARE = 13
"""For any routine's own use."""
SCRATCH_ROWS = 14
CHUNK = 504
"""The columns that are stepped together. It is no power of two, or the rows would compete for lines of the cache."""

# The entries of `now`: a step's own times, and 1 unless it is partial. Behaviours add phases after these.
OWN0, OWN1, WHOLE = range(3)

INSTANT = 1e-9
"""Times this close are the same time, so that rounding never moves a birth or a death to another frame."""
