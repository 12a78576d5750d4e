schema_version: 4
name: Button shine
canvas: {width: 256, height: 96}
timeline: {duration: 0.8, fps: 20}
nodes:
  - type: image
    id: button
    name: Button
    image: builtin:button
    size: [216, 72]
  - type: text
    id: label
    name: Label
    transform: {position: [0, 3]}
    text: PLAY
    font_size: 36
    outline: 3
    outline_color: "#17611a"
    fill: {gradient: [{at: 0.4, value: "#ffffff"}, {at: 1, value: "#e2ffc0"}]}
  - type: image
    id: streak
    name: Streak
    transform: {rotation: -24}
    mask: {node: button}
    image: builtin:sheen
    size: [84, 130]
    color: "#fff6c8"
    opacity: 0.6
    blend: add
  - type: particles
    id: halo
    name: Twinkle's halo
    transform: {position: [94, 20]}
    emission: {rate: 0, bursts: [{time: 0.36, count: 1}]}
    particle: {lifetime: 0.4, speed: 0, size: 56}
    appearance:
      color: "#ffd23f"
      size_over_life: [{at: 0, value: 0, ease: ease_out_cubic}, {at: 0.3, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - type: particles
    id: twinkle
    name: Twinkle
    transform: {position: [94, 20]}
    emission: {rate: 0, bursts: [{time: 0.36, count: 1}]}
    particle: {lifetime: 0.42, speed: 0, size: 58, rotation: 30, spin: -160}
    appearance:
      images: ["builtin:spark"]
      brightness: 1.6
      size_over_life: [{at: 0, value: 0, ease: ease_out_cubic}, {at: 0.35, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: particles
    id: sparkle
    name: Second twinkle
    transform: {position: [-92, -18]}
    emission: {rate: 0, start: 0.1, bursts: [{count: 1}]}
    particle: {lifetime: 0.34, speed: 0, size: 26, spin: 120}
    appearance:
      images: ["builtin:glint"]
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
tracks:
  - target: streak.transform.position
    keys: [{at: 0, value: [-166, 0], ease: ease_in_out_sine}, {at: 0.6, value: [166, 0]}]
exports:
  - {name: shine, format: sheet, only: [streak, halo, twinkle, sparkle]}
editor:
  category: Interface
  settings:
    - {name: Picture, fields: [button.image]}
    - {name: Text, fields: [label.text]}
    - {name: Colour, fields: [streak.color]}
    - {name: Strength, fields: [streak.opacity]}
