schema_version: 4
name: Butterflies
canvas: {width: 768, height: 512}
timeline: {duration: 3, loop: true}
nodes:
  - type: particles
    id: pollen
    name: Pollen
    emission: {rate: 0}
    shape: {type: circle, radius: 16}
    particle: {lifetime: {min: 0.5, max: 1}, speed: {min: 10, max: 40}, direction: -90, spread: 120, size: {min: 8, max: 24}}
    appearance:
      images: ["builtin:glint"]
      color: "#ffc94a"
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: particles
    id: flock
    name: Flock
    transform: {position: [-250, -100]}
    emission: {rate: 7}
    shape: {type: circle, radius: 100}
    particle:
      lifetime: {min: 2.4, max: 3}
      speed: {min: 150, max: 195}
      direction: 20
      spread: 24
      size: {min: 30, max: 88}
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
    triggers:
      - {when: age, emit: pollen, count: 3, at_age: 0.6}
      - {when: age, emit: pollen, count: 3, at_age: 1.3}
      - {when: age, emit: pollen, count: 3, at_age: 2}
exports:
  - {name: butterflies, format: webp, fps: 20, scale: 0.75, quality: 80, max_bytes: 2000000}
editor:
  category: Nature
  settings:
    - {name: Amount, fields: [flock.emission.rate]}
    - {name: Speed, fields: [flock.particle.speed]}
    - {name: Size, fields: [flock.particle.size]}
    - {name: Direction, fields: [flock.particle.direction]}
