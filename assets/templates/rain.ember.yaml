schema_version: 4
name: Rain
canvas: {width: 640, height: 640}
timeline: {duration: 1, loop: true}
nodes:
  - type: particles
    id: mist
    name: Mist
    transform: {position: [0, -250]}
    emission: {rate: 3}
    shape: {type: line, length: 620}
    particle: {lifetime: 2, speed: 30, direction: 170, size: 380, height: 150}
    appearance:
      images: ["builtin:smoke"]
      color: "#7fa4cc"
      opacity_over_life: [{at: 0, value: 0, ease: ease_in_out_sine}, {at: 0.5, value: 0.22, ease: ease_in_out_sine}, {at: 1, value: 0}]
  - type: particles
    id: drops
    name: Drops
    transform: {position: [50, 380]}
    emission: {rate: 170}
    shape: {type: line, length: 820}
    particle: {speed: {min: 1000, max: 1400}, direction: -100, spread: 2, size: {min: 60, max: 120}, height: 12, pivot: [0.5, 0]}
    appearance: {images: ["builtin:streak"], color: "#6a9fe0", opacity: {min: 0.45, max: 1}, facing: velocity}
    triggers:
      - {when: collision, emit: ripples, count: 1, chance: 0.5}
      - {when: collision, emit: splashes, count: 2}
  - type: particles
    id: near
    name: Near drops
    transform: {position: [60, 420]}
    emission: {rate: 12}
    shape: {type: line, length: 760}
    particle: {lifetime: 0.5, speed: {min: 1900, max: 2200}, direction: -100, spread: 2, size: {min: 170, max: 260}, height: 6}
    appearance:
      images: ["builtin:needle"]
      color: "#5f9ae0"
      opacity: {min: 0.5, max: 0.8}
      facing: velocity
  - {type: collider, id: ground, name: Ground, transform: {position: [0, -295]}, response: die, particle_radius: {min: 0, max: 110}, affects: [drops]}
  - type: particles
    id: ripples
    name: Ripples
    emission: {rate: 0}
    particle: {lifetime: 0.5, speed: 0, size: {min: 44, max: 80}}
    appearance:
      images: ["builtin:ring"]
      color: "#6a9fe0"
      size_over_life: [{at: 0, value: 0.1, ease: ease_out}, {at: 1, value: 1}]
      height_over_life: [{at: 0, value: 0.3}]
      opacity_over_life: [{at: 0.2, value: 1}, {at: 1, value: 0}]
  - type: particles
    id: splashes
    name: Splashes
    emission: {rate: 0}
    particle: {lifetime: 0.26, speed: {min: 110, max: 210}, spread: 90, size: {min: 3, max: 6.5}}
    appearance:
      images: ["builtin:circle"]
      color: "#9cc8f5"
      opacity_over_life: [{at: 0.5, value: 1}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 1200}
exports:
  - {name: rain, format: webp, quality: 90}
editor:
  category: Nature
  settings:
    - {name: Colour, fields: [drops.appearance.color, ripples.appearance.color]}
    - {name: Amount, fields: [drops.emission.rate]}
    - {name: Speed, fields: [drops.particle.speed]}
    - {name: Direction, fields: [drops.particle.direction, near.particle.direction]}
