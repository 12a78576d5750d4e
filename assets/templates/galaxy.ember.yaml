schema_version: 4
name: Galaxy
canvas: {width: 768, height: 576}
timeline: {duration: 2.5, fps: 24, step_rate: 30, loop: true}
nodes:
  - type: group
    id: galaxy
    name: Galaxy
    transform: {rotation: 18, scale: [1, 0.6]}
    children:
      - type: shape
        id: space
        name: Space
        size: [800, 800]
        form: {type: ring, inner: 0}
        fill: {form: radial, gradient: [{at: 0.55, value: "#0a0824", ease: ease_in_out_sine}, {at: 1, value: "#0a082400"}]}
      - type: image
        id: haze
        name: Haze
        image: "builtin:galaxy"
        size: [720, 720]
        opacity: 0.3
        blend: add
      - {type: vector_field, id: orbits, name: Orbits, file: "builtin:orbit", size: [800, 800], mode: velocity, strength: 0.8}
      - type: particles
        id: disc
        name: Disc
        emission: {rate: 28000, max_particles: 200000}
        shape: {type: image, image: "builtin:galaxy", size: [720, 720], threshold: 0.1, take_color: true, jitter: [14, 14]}
        particle: {lifetime: 2.5, speed: 0, size: {min: 2, max: 4}}
        appearance:
          blend: add
          opacity: {min: 0.1, max: 0.35}
          opacity_over_life: [{at: 0, value: 0}, {at: 0.2, value: 1}, {at: 0.7, value: 1}, {at: 1, value: 0}]
      - type: particles
        id: arms
        name: Arms
        emission: {rate: 52000, max_particles: 400000}
        shape: {type: image, image: "builtin:galaxy", size: [720, 720], threshold: 0.42, take_color: true, jitter: [8, 8]}
        particle: {lifetime: 2.5, speed: 0, size: {min: 2, max: 4}}
        appearance:
          blend: add
          opacity: {min: 0.05, max: 0.32}
          opacity_over_life: [{at: 0, value: 0}, {at: 0.2, value: 1}, {at: 0.7, value: 1}, {at: 1, value: 0}]
      - type: particles
        id: giants
        name: Bright stars
        emission: {rate: 100}
        shape: {type: image, image: "builtin:galaxy", size: [740, 740], threshold: 0.2, jitter: [30, 30]}
        particle: {lifetime: 2.5, speed: 0, size: {min: 5, max: 15}}
        appearance:
          color: "#cfe4ff"
          blend: add
          size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
      - type: image
        id: core
        name: Core
        image: "builtin:glow"
        size: [300, 380]
        color: "#ffb06a90"
        blend: add
  - type: image
    id: flare
    name: Flare
    transform: {rotation: 18}
    image: "builtin:flare"
    size: [520, 90]
    color: "#ffe2c090"
    blend: add
exports:
  - {name: galaxy, format: mp4, background: "#05040f", quality: 70, max_bytes: 2000000}
editor:
  category: Magic
  settings:
    - {name: Colour, fields: [arms.appearance.color, disc.appearance.color]}
    - {name: Amount, fields: [arms.emission.rate]}
    - {name: Speed, fields: [orbits.strength]}
    - {name: Picture, fields: [arms.shape.image, disc.shape.image, giants.shape.image, haze.image]}
