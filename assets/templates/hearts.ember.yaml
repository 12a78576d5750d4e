schema_version: 4
name: Hearts
canvas: {width: 384, height: 576}
timeline: {loop: true}
nodes:
  - type: image
    id: glow
    name: Glow
    transform: {position: [0, -70]}
    image: "builtin:glow"
    size: [300, 430]
    color: "#ff3d8b70"
  - type: particles
    id: small
    name: Small hearts
    transform: {position: [0, -230]}
    emission: {rate: 2}
    particle: {lifetime: {min: 1.2, max: 1.7}, speed: {min: 220, max: 360}, spread: 64, size: {min: 18, max: 30}, rotation: {min: -25, max: 25}, damping: 0.9}
    appearance:
      images: ["builtin:heart"]
      color: "#ffa8c8"
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: particles
    id: hearts
    name: Hearts
    transform: {position: [0, -230]}
    emission: {rate: 6}
    particle: {lifetime: {min: 1.9, max: 2.3}, speed: {min: 230, max: 310}, spread: 44, size: {min: 44, max: 80}, rotation: {min: -18, max: 18}, damping: 0.35}
    appearance:
      images: ["builtin:heart"]
      random_color: {type: palette, colors: ["#ff2850", "#ff6b9a", "#ffb0cc", "#ff45b0", "#ff4a5e"]}
      size_over_life: [{at: 0, value: 0, ease: ease_out_back}, {at: 0.2, value: 1}, {at: 0.85, value: 1, ease: ease_in_back}, {at: 1, value: 0}]
    modifiers:
      noise: {strength: 60, range: 50, speed: 1.3}
    triggers: [{emit: twinkles, count: 5, inherit_color: true}]
  - type: particles
    id: twinkles
    name: Twinkles
    emission: {rate: 0}
    shape: {type: ring, radius: 6, aim: outward, spacing: even}
    particle: {lifetime: 0.35, speed: 190, size: 26, damping: 5}
    appearance:
      images: ["builtin:glint"]
      size_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]
exports:
  - {name: hearts, format: spine}
editor:
  category: Interface
  settings:
    - {name: Picture, fields: [hearts.appearance.images.0, small.appearance.images.0]}
    - {name: Amount, fields: [hearts.emission.rate]}
    - {name: Speed, fields: [hearts.particle.speed]}
    - {name: Size, fields: [hearts.particle.size]}
