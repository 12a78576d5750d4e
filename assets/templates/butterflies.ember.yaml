schema_version: 4
name: Butterflies
canvas: {width: 768, height: 512}
timeline: {duration: 3, loop: true}
nodes:
  - type: particles
    id: flock
    name: Flock
    transform: {position: [-270, -110]}
    emission: {rate: 9}
    shape: {type: circle, radius: 90}
    particle:
      lifetime: {min: 2.4, max: 3}
      speed: {min: 160, max: 220}
      direction: 20
      spread: 24
      size: {min: 30, max: 58}
    appearance:
      facing: velocity
      size_over_life: [{at: 0, value: 0, ease: ease_out_back}, {at: 0.15, value: 1}, {at: 0.85, value: 1, ease: ease_in}, {at: 1, value: 0}]
      skeleton:
        file: rigs/butterfly.json
        atlas: rigs/butterfly.atlas
        animation: fly
        skins: [default, blue, rose]
        speed: {min: 0.8, max: 1.5}
        random_start: true
    modifiers:
      turbulence: {strength: 70, size: 130}
exports:
  - {name: butterflies, format: webp, quality: 85}
editor:
  category: Nature
  settings:
    - {name: Amount, fields: [flock.emission.rate]}
    - {name: Speed, fields: [flock.particle.speed]}
    - {name: Size, fields: [flock.particle.size]}
    - {name: Direction, fields: [flock.particle.direction]}
