schema_version: 4
name: Text dissolve
canvas: {width: 768, height: 384}
timeline: {duration: 2.2, fps: 24}
nodes:
  - {type: wipe, id: wipe, name: Wipe, transform: {position: [-30, -50], rotation: -12}, length: 560, start: 0.15, duration: 1, roughness: 22, grain: 14}
  - type: text
    id: title
    name: Title
    transform: {position: [-30, -50]}
    text: VICTORY
    font_size: 120
    color: "#ffd23f"
    outline: 6
    outline_color: "#e0301e"
    fill: {gradient: [{at: 0.3, value: "#ffffff"}, {at: 1, value: "#ffb070"}]}
    dissolve: {wipe: wipe, edge: 0.03, edge_color: "#fff3c4"}
  - type: particles
    id: dust
    name: Dust
    transform: {position: [-30, -50]}
    emission: {rate: 0, bursts: [{count: 2000}]}
    shape: {type: text, text: VICTORY, font_size: 120, color: "#ffd23f", outline: 6, outline_color: "#e0301e", take_color: true, wipe: wipe}
    particle: {lifetime: {min: 0.5, max: 1}, speed: {min: 10, max: 70}, direction: 60, spread: 140, size: {min: 3.5, max: 8.5}, spin: {min: -300, max: 300}, damping: 1}
    appearance:
      images: ["builtin:square", "builtin:circle"]
      size_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      wind: {strength: {min: 90, max: 380}, direction: 68}
      turbulence: {strength: 80, size: 70, speed: 1, over_life: [{at: 0, value: 0.1}, {at: 0.5, value: 1}]}
    triggers: [{when: birth, emit: glow, count: 1, chance: 0.02}, {when: birth, emit: glints, count: 1, chance: 0.02, chance_from: 0.02}]
  - type: particles
    id: glow
    name: Glow
    emission: {rate: 0}
    particle: {lifetime: 0.45, speed: 30, size: {min: 110, max: 170}}
    appearance:
      color: "#ff9a2a"
      blend: add
      opacity_over_life: [{at: 0, value: 0}, {at: 0.15, value: 0.25}, {at: 1, value: 0}]
  - type: particles
    id: glints
    name: Glints
    emission: {rate: 0}
    particle: {lifetime: {min: 0.5, max: 1}, speed: {min: 60, max: 200}, direction: 65, spread: 70, size: {min: 16, max: 44}, damping: 0.6}
    appearance:
      images: ["builtin:glint"]
      color: "#fff0b0"
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
exports:
  - name: dissolve
    format: sheet
    max_pages: 1
    variants:
      - {name: zh, set: [title.text=大获全胜, dust.shape.text=大获全胜]}
editor:
  category: Interface
  settings:
    - {name: Text, fields: [title.text, dust.shape.text]}
    - {name: Colour, fields: [title.color, dust.shape.color]}
    - {name: Outline, fields: [title.outline_color, dust.shape.outline_color]}
    - {name: Amount, fields: [dust.emission.bursts.0.count]}
    - {name: Duration, fields: [wipe.duration]}
