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
exports:
  - name: dissolve
    format: sheet
    max_pages: 1
    variants:
      - {name: zh, set: [title.text=大获全胜, dust.shape.text=大获全胜]}
