schema_version: 4
name: Card reveal
canvas: {width: 640, height: 640}
timeline:
  duration: 2.8
  markers: [{time: 0.9, name: reveal}]
nodes:
  - type: group
    id: back
    name: Behind the card
    children:
      - type: image
        id: halo
        name: Halo
        image: "builtin:glow"
        size: [640, 640]
        color: "#2f9bff"
      - type: image
        id: circle
        name: Magic circle
        image: "builtin:runes"
        size: [520, 520]
        color: "#2f9bff"
      - type: image
        id: shafts
        name: Shafts
        image: "builtin:burst"
        size: [640, 640]
        color: "#2f9bff"
  - type: particles
    id: intake
    name: Suck-in
    emission: {rate: 36, start: 0.05, duration: 0.5}
    shape: {type: ring, radius: 270, thickness: 40, aim: inward}
    particle: {lifetime: 0.3, speed: 200, spread: 0, size: {min: 60, max: 110}}
    appearance:
      images: ["builtin:needle"]
      color: "#2f9bff"
      facing: velocity
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
    modifiers:
      acceleration: {forward: 2400}
  - type: particles
    id: shock
    name: Shock ring
    emission: {rate: 0, start: 0.9, bursts: [{count: 1}]}
    particle: {lifetime: 0.6, speed: 0, size: 640}
    appearance:
      images: ["builtin:shockwave"]
      color: "#2f9bff"
      size_over_life: [{at: 0, value: 0.45, ease: ease_out_quart}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.15, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: shards
    name: Shards
    emission: {rate: 0, start: 0.9, bursts: [{count: 14}]}
    shape: {type: rect, size: [180, 260], edge: true, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.7, max: 1.3}, speed: {min: 350, max: 850}, size: {min: 34, max: 84}, rotation: {min: 0, max: 360}, spin: {min: -300, max: 300}, damping: 4.6}
    appearance:
      images: ["builtin:shards"]
      color: "#2f9bff"
      flipbook: {type: grid, columns: 2, rows: 2, rate: 0, random_start: true}
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 140}
  - type: group
    id: card
    name: Card
    children:
      - type: shape
        id: rim
        name: Rim of light
        size: [226, 314]
        form: {type: rect, corner_radius: 22}
        color: "#2f9bff"
        styles: [{type: blur, radius: 10}]
        style_space: node
      - type: image
        id: cover
        name: Back
        image: "builtin:card_back"
        size: [220, 308]
      - type: group
        id: front
        name: Front
        children:
          - type: image
            id: face
            name: Face
            image: "builtin:card"
            size: [220, 308]
          - type: shape
            id: plate
            name: Plate
            transform: {position: [0, -142]}
            size: [204, 44]
            form: {type: rect, corner_radius: 22}
            fill: {gradient: [{at: 0, value: "#ffffff"}, {at: 1, value: "#9a9ab0"}]}
            stroke: {width: 3, color: "#1a1038"}
            color: "#2f9bff"
          - type: text
            id: rarity
            name: Rarity
            transform: {position: [0, -142]}
            text: RARE
            font_size: 27
            outline: 3
            outline_color: "#1a1038"
          - type: image
            id: sheen
            name: Sheen
            transform: {rotation: -24}
            mask: {node: face}
            image: "builtin:sheen"
            size: [130, 480]
            opacity: 0.4
            blend: add
      - type: shape
        id: white
        name: White-out
        size: [222, 310]
        form: {type: rect, corner_radius: 18}
  - type: particles
    id: motes
    name: Motes
    transform: {position: [0, -40]}
    emission: {rate: 9, start: 0.95, duration: 1.05}
    shape: {type: rect, size: [320, 340], edge: true}
    particle: {lifetime: 0.8, speed: {min: 30, max: 80}, size: {min: 20, max: 50}}
    appearance:
      images: ["builtin:glint"]
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: particles
    id: flash
    name: Flash
    emission: {rate: 0, start: 0.86, bursts: [{count: 1}]}
    particle: {lifetime: 0.32, speed: 0, size: 640, height: 300}
    appearance:
      images: ["builtin:flare"]
      size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
tracks:
  - target: card.transform.scale
    keys: [{at: 0, value: [1, 1], ease: ease_in_out}, {at: 0.68, value: [0.86, 0.86], ease: ease_in}, {at: 0.84, value: [0, 1.1], ease: ease_out}, {at: 1, value: [1.3, 1.3], ease: ease_in_out}, {at: 1.3, value: [1.1, 1.1], ease: ease_in_out}, {at: 1.6, value: [1.14, 1.14]}]
  - target: card.transform.rotation
    keys: [{at: 0.15, value: 0}, {at: 0.26, value: 1}, {at: 0.36, value: -2}, {at: 0.44, value: 3}, {at: 0.51, value: -3}, {at: 0.57, value: 4}, {at: 0.63, value: -5}, {at: 0.7, value: 0}, {at: 0.84, value: -8, ease: ease_out_back}, {at: 1.2, value: 0}]
  - target: cover.opacity
    keys: [{at: 0, value: 1, ease: step}, {at: 0.84, value: 0}]
  - target: front.opacity
    keys: [{at: 0, value: 0, ease: step}, {at: 0.84, value: 1}]
  - target: white.opacity
    keys: [{at: 0.5, value: 0, ease: ease_in}, {at: 0.82, value: 1}, {at: 0.92, value: 1, ease: ease_out}, {at: 1.2, value: 0}]
  - target: rim.transform.scale
    keys: [{at: 0, value: [0.85, 0.85]}, {at: 0.7, value: [1.08, 1.06]}, {at: 2.8, value: [1.02, 1.02]}]
  - target: sheen.transform.position
    keys: [{at: 1.35, value: [-270, 0], ease: ease_in_out_sine}, {at: 2, value: [270, 0]}]
  - target: back.transform.scale
    keys: [{at: 0, value: [0.3, 0.3], ease: ease_out}, {at: 0.5, value: [0.8, 0.8], ease: ease_in}, {at: 0.86, value: [0.6, 0.6], ease: ease_out_quart}, {at: 1.3, value: [1, 1]}]
  - target: back.opacity
    keys: [{at: 0, value: 0}, {at: 0.4, value: 0.6}, {at: 0.9, value: 1}, {at: 1.6, value: 1, ease: ease_in_out}, {at: 2.8, value: 0.55}]
  - target: circle.transform.rotation
    keys: [{at: 0, value: 0, ease: ease_in}, {at: 0.9, value: -90, ease: ease_out_cubic}, {at: 2.8, value: -170}]
  - target: shafts.transform.scale
    keys: [{at: 0.84, value: [0, 0], ease: ease_out_quart}, {at: 1.1, value: [1, 1], ease: ease_in_out}, {at: 2.8, value: [0.8, 0.8]}]
  - target: shafts.transform.rotation
    keys: [{at: 0.84, value: 0}, {at: 2.8, value: 30}]
exports:
  - name: rare
    format: spine
    max_pages: 1
    max_bones: 100
    max_texture: 10
    max_draw_calls: 4
    variants:
      - {name: common, set: [Text=COMMON, "Colour=#3fbf6a", Amount=6, circle.enabled=false, shafts.enabled=false, intake.enabled=false]}
      - {name: legendary, set: [Text=LEGENDARY, "Colour=#ff9d1c", Amount=28, shock.emission.bursts.0.shots=3, motes.emission.rate=22]}
editor:
  category: Rewards
  settings:
    - {name: Picture, fields: [face.image]}
    - {name: Text, fields: [rarity.text]}
    - {name: Colour, fields: [halo.color, shafts.color, circle.color, intake.appearance.color, shock.appearance.color, shards.appearance.color, rim.color, plate.color]}
    - {name: Amount, fields: [shards.emission.bursts.0.count]}
