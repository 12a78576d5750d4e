schema_version: 4
name: Level up
canvas: {width: 640, height: 640}
timeline:
  duration: 2
  markers: [{time: 0.22, name: impact}, {time: 0.6, name: settled}, {time: 1.7, name: leaving}]
nodes:
  - type: particles
    id: halo
    name: Halo
    emission: {rate: 0, start: 0.2, bursts: [{count: 1}]}
    particle: {lifetime: 1.75, speed: 0, size: 620}
    appearance:
      color: "#ff9a1f"
      size_over_life: [{at: 0, value: 0.4, ease: ease_out_quart}, {at: 0.2, value: 1}]
      opacity_over_life: [{at: 0.8, value: 0.9}, {at: 1, value: 0}]
  - type: particles
    id: rays
    name: Rays
    emission: {rate: 0, start: 0.22, bursts: [{count: 12}]}
    shape: {type: point, spacing: even}
    particle: {lifetime: 1.72, speed: 0, spread: 360, size: 315, height: 170, pivot: [-0.5, 0], spin: -22}
    appearance:
      images: ["builtin:ray"]
      color: "#ffd257"
      facing: velocity
      size_over_life: [{at: 0, value: 0.2, ease: ease_out_quart}, {at: 0.22, value: 1}, {at: 0.85, value: 1, ease: ease_in}, {at: 1, value: 0.4}]
      opacity_over_life: [{at: 0.82, value: 1}, {at: 1, value: 0}]
  - type: particles
    id: shafts
    name: Shafts
    emission: {rate: 0, start: 0.22, bursts: [{count: 1}]}
    particle: {lifetime: 1.7, speed: 0, size: 640, spin: 18}
    appearance:
      images: ["builtin:burst"]
      color: "#fff0b0"
      size_over_life: [{at: 0, value: 0.3, ease: ease_out_quart}, {at: 0.2, value: 1}, {at: 0.85, value: 0.9, ease: ease_in}, {at: 1, value: 0}]
  - type: particles
    id: ring
    name: Ring
    emission: {rate: 0, start: 0.22, bursts: [{count: 1, shots: 2, interval: 0.12}]}
    particle: {lifetime: 0.55, speed: 0, size: 620}
    appearance:
      images: ["builtin:shockwave"]
      color: "#ffc94a"
      size_over_life: [{at: 0, value: 0.25, ease: ease_out_cubic}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.2, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: stars
    name: Stars
    emission: {rate: 0, start: 0.22, bursts: [{count: 14}]}
    shape: {type: ring, radius: 70, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.7, max: 1.1}, speed: {min: 640, max: 1020}, spread: 12, size: {min: 24, max: 58}, spin: {min: -300, max: 300}, damping: 4.6}
    appearance:
      images: ["builtin:medal"]
      random_color: {type: palette, colors: ["#ffd23f", "#ffae1f", "#fff0a0"]}
      size_over_life: [{at: 0.6, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 220}
  - type: particles
    id: risers
    name: Rising lines
    transform: {position: [0, -130]}
    emission: {rate: 12, start: 0.3, duration: 1}
    shape: {type: line, length: 400}
    particle: {lifetime: 0.6, speed: {min: 380, max: 600}, spread: 0, size: {min: 60, max: 130}, height: 9}
    appearance:
      images: ["builtin:needle"]
      color: "#ffe27a"
      facing: velocity
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: group
    id: stamp
    name: Stamp
    children:
      - type: image
        id: badge_edge
        name: Badge edge
        transform: {position: [0, 16]}
        image: "builtin:medal"
        size: [310, 310]
        color: "#7a3408"
      - type: image
        id: badge
        name: Badge
        transform: {position: [0, 20]}
        image: "builtin:medal"
        size: [292, 292]
        color: "#ffc01f"
      - type: image
        id: badge_light
        name: Badge light
        transform: {position: [0, 22]}
        image: "builtin:medal"
        size: [236, 236]
        color: "#ffe27a"
      - type: shape
        id: tails
        name: Tails
        transform: {position: [0, -22]}
        form: {type: path, closed: true, points: [{position: [-268, 34]}, {position: [268, 34]}, {position: [244, 0]}, {position: [268, -34]}, {position: [-268, -34]}, {position: [-244, 0]}]}
        fill: {gradient: [{at: 0, value: "#a8a8c0"}, {at: 1, value: "#707090"}]}
        stroke: {width: 4, color: "#3a1266"}
        color: "#6a2bd0"
      - type: shape
        id: ribbon
        name: Ribbon
        transform: {position: [0, -4]}
        size: [440, 88]
        form: {type: rect, corner_radius: 14}
        fill: {gradient: [{at: 0, value: "#ffffff"}, {at: 0.85, value: "#c8c8e0"}, {at: 0.9, value: "#9090b0"}]}
        stroke: {width: 4, color: "#3a1266"}
        color: "#6a2bd0"
      - {type: text, id: shadow, name: Shadow, transform: {position: [0, -5]}, text: LEVEL UP, font_size: 78, color: "#3a1266", outline: 8, outline_color: "#3a1266"}
      - {type: text, id: label, name: Label, text: LEVEL UP, font_size: 78, outline: 6, outline_color: "#6a2bd0", fill: {gradient: [{at: 0.4, value: "#ffffff"}, {at: 1, value: "#ffe08a"}]}}
  - type: particles
    id: twinkles
    name: Twinkles
    emission: {rate: 14, start: 0.4, duration: 1.1}
    shape: {type: ring, radius: 160, thickness: 130}
    particle: {lifetime: 0.45, speed: 20, size: {min: 40, max: 84}}
    appearance:
      images: ["builtin:spark"]
      color: "#fff2b8"
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.35, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: particles
    id: flash
    name: Flash
    emission: {rate: 0, start: 0.2, bursts: [{count: 1}]}
    particle: {lifetime: 0.3, speed: 0, size: 640, height: 280}
    appearance:
      images: ["builtin:flare"]
      size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
tracks:
  - target: stamp.transform.scale
    keys:
      - {at: 0, value: [1.36, 1.36], ease: ease_in_cubic}
      - {at: 0.22, value: [0.8, 0.74], ease: ease_out}
      - {at: 0.36, value: [1.1, 1.14], ease: ease_in_out}
      - {at: 0.48, value: [0.97, 0.96], ease: ease_in_out}
      - {at: 0.6, value: [1, 1]}
      - {at: 1.7, value: [1, 1], ease: ease_in_back}
      - {at: 1.95, value: [0, 0]}
  - target: stamp.transform.rotation
    keys: [{at: 0, value: 16, ease: ease_in}, {at: 0.22, value: -3, ease: ease_out}, {at: 0.5, value: 0}]
  - target: stamp.opacity
    keys: [{at: 0, value: 0, ease: ease_out}, {at: 0.1, value: 1}]
  - target: tails.transform.scale
    keys: [{at: 0.2, value: [0.3, 1], ease: ease_out_back}, {at: 0.5, value: [1, 1]}]
exports:
  - {name: level-up, format: spine}
editor:
  category: Rewards
  settings:
    - {name: Text, fields: [label.text, shadow.text]}
    - {name: Colour, fields: [ribbon.color, tails.color, label.outline_color]}
    - {name: Light, fields: [halo.appearance.color]}
    - {name: Amount, fields: [stars.emission.bursts.0.count]}
