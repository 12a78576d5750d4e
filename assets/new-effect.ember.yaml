schema_version: 4
canvas: {width: 512, height: 512}
nodes:
  - type: particles
    id: ParticleSystem1
    emission: {rate: 60}
    particle: {lifetime: {min: 0.9, max: 1.4}, size: {min: 32, max: 72}, speed: {min: 180, max: 380}, spread: 360, damping: 1.3, spin: {min: -90, max: 90}}
    appearance:
      images: ["builtin:spark"]
      color: "#ffb347"
      blend: add
      size_over_life: [{at: 0, value: 0.3, ease: ease_out}, {at: 0.2, value: 1}, {at: 1, value: 0.6}]
      opacity_over_life: [{at: 0.6, value: 1}, {at: 1, value: 0}]
