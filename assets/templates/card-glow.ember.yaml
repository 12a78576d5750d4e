schema_version: 4
name: Card glow
canvas: {width: 320, height: 400}
timeline: {duration: 2, fps: 15, loop: true}
nodes:
  - {type: image, id: card, name: Card, size: [220, 308]}
  - type: path
    id: frame
    name: Frame
    closed: true
    points:
      - {position: [-88, 149], handle_in: [-9, 0]}
      - {position: [88, 149], handle_out: [9, 0]}
      - {position: [105, 132], handle_in: [0, 9]}
      - {position: [105, -132], handle_out: [0, -9]}
      - {position: [88, -149], handle_in: [9, 0]}
      - {position: [-88, -149], handle_out: [-9, 0]}
      - {position: [-105, -132], handle_in: [0, -9]}
      - {position: [-105, 132], handle_out: [0, 9]}
  - type: group
    id: glow
    name: Glow
    children:
      - type: particles
        id: aura
        name: Aura
        emission: {rate: 0, bursts: [{count: 72}]}
        shape: {type: path, path: frame, aim: outward, spacing: even}
        particle: {lifetime: 2, speed: 1, spread: 0, size: 62, height: 84, pivot: [-0.19, 0]}
        appearance:
          facing: velocity
          color: "#2fa8ff"
          opacity_over_life: [{at: 0, value: 0.3, ease: ease_in_out_sine}, {at: 0.5, value: 0.5, ease: ease_in_out_sine}, {at: 1, value: 0.3}]
      - type: particles
        id: comets
        name: Comets
        emission: {rate: 1}
        particle: {lifetime: 2, speed: 0, size: 84}
        appearance: {color: "#2fa8ff"}
        modifiers:
          follow_path: {path: frame}
          trail: {time: 0.7, segments: 48, width: 0.4, opacity_along: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]}
      - type: particles
        id: cores
        name: Cores
        emission: {rate: 1}
        particle: {lifetime: 2, speed: 0, size: 76, spin: 180}
        appearance: {images: ["builtin:spark"], blend: add}
        modifiers:
          follow_path: {path: frame}
          trail: {time: 0.45, segments: 32, width: 0.15}
      - type: particles
        id: glitter
        name: Glitter
        emission: {rate: 30}
        shape: {type: path, path: frame, aim: outward}
        particle: {lifetime: {min: 0.5, max: 0.9}, speed: {min: 14, max: 44}, spread: 90, size: {min: 9, max: 24}}
        appearance:
          images: ["builtin:glint"]
          color: "#8fd6ff"
          size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
exports:
  - name: card-glow
    format: sheet
    only: [glow]
    max_pages: 1
    variants:
      - {name: common, set: ["aura.appearance.color=#3fd46a", "comets.appearance.color=#3fd46a", "glitter.appearance.color=#a6f2b4"]}
      - {name: epic, set: ["aura.appearance.color=#b44dff", "comets.appearance.color=#b44dff", "glitter.appearance.color=#dfb0ff"]}
      - {name: legendary, set: ["aura.appearance.color=#ff9d1c", "comets.appearance.color=#ff9d1c", "glitter.appearance.color=#ffdc8a"]}
editor:
  category: Interface
  settings:
    - {name: Colour, fields: [aura.appearance.color, comets.appearance.color]}
    - {name: Picture, fields: [card.image]}
    - {name: Amount, fields: [glitter.emission.rate]}
