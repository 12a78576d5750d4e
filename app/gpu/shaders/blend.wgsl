// What a premultiplied colour becomes for the blend state of its mode. `BLENDS` in pipelines.py has the other half.

const NORMAL = 0;
const ADD = 1;
const MULTIPLY = 2;

fn brightest(color: vec3f) -> f32 {
    return max(max(color.r, color.g), color.b);
}

fn for_blend(color: vec4f, mode: i32) -> vec4f {
    if mode == NORMAL {
        return color;
    }
    if mode == ADD {
        return vec4f(color.rgb, 0.0);
    }
    if mode == MULTIPLY {
        let kept = color.rgb + (1.0 - color.a);
        return vec4f(kept, min(min(kept.r, kept.g), min(kept.b, 1.0)));
    }
    let light = min(color.rgb, vec3f(1.0));
    return vec4f(light, brightest(light));
}
