"""Mesa's llvmpipe on one thread, drawing our batches.

It is given every advantage: ready-made vertices, the one texture level that it needs, and no smooth edges.
"""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image as Pillow

from app.draw.items import Meshes, Sprites
from app.rendering.levels import SHRINK_AT
from app.resources.image import Image, Pixels

_VERTEX = """#version 330
in vec2 position; in vec2 place; in vec4 color; out vec2 uv; out vec4 tint;
void main() { gl_Position = vec4(position, 0, 1); uv = place; tint = color; }"""
_PLAIN = """#version 330
uniform sampler2D picture; in vec2 uv; in vec4 tint; out vec4 pixel;
void main() { pixel = texture(picture, uv) * tint; }"""
_FLOWING = """#version 330
uniform sampler2D picture, field; uniform vec2 reach, slid; in vec2 uv; in vec4 tint; out vec4 pixel;
void main() {
    vec2 flow = (texture(field, uv).rg * 255 - 128) / 127 * reach;
    pixel = mix(texture(picture, uv - flow * slid.x), texture(picture, uv - flow * slid.y), 2 * abs(slid.x)) * tint;
}"""


class Llvmpipe:
    def __init__(self, side: int) -> None:
        os.environ |= {"LP_NUM_THREADS": "0", "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}
        import moderngl

        settings: dict[str, Any] = {"backend": "egl"}
        self._gl: Any = moderngl.create_context(standalone=True, **settings)
        self.name: str = f"{self._gl.info['GL_RENDERER']}, {self._gl.info['GL_VERSION']}"
        if "llvmpipe" not in self.name:
            raise SystemExit(f"EGL gave {self.name}, not llvmpipe: install libegl1 and libgl1-mesa-dri")
        self._side = side
        self._target = self._gl.simple_framebuffer((side, side))
        self._target.use()
        self._gl.enable(self._gl.BLEND)
        self._gl.blend_func = self._gl.ONE, self._gl.ONE_MINUS_SRC_ALPHA

    def _texture(self, image: Image, drawn_width: float) -> Any:
        picture = Pillow.frombytes("RGBa", (image.width, image.height), image.premultiplied.tobytes())
        width, height = picture.size
        while width >= drawn_width * SHRINK_AT:
            width, height = -(-width // 2), -(-height // 2)
        texture = self._gl.texture((width, height), 4, picture.resize((width, height), Pillow.Resampling.BOX).tobytes())
        texture.repeat_x = texture.repeat_y = False
        return texture

    def drawing(self, batch: Sprites | Meshes) -> Callable[[], Pixels]:
        """A function that uploads the vertices, clears, draws and reads the pixels back."""
        mesh = batch.as_meshes() if isinstance(batch, Sprites) else batch
        count, each, _ = mesh.vertices.shape
        columns = mesh.grid[1] if mesh.grid else 2
        vertices = np.empty((count, each, 8), np.float32)
        # Upside down, since OpenGL's rows are read from the bottom.
        vertices[..., :2] = mesh.vertices * (2 / self._side, -2 / self._side)
        vertices[..., 2:4] = mesh.uvs
        vertices[..., 4:] = mesh.color
        vertices[..., 4:7] *= mesh.color[..., 3:]
        indices = (mesh.triangles + np.arange(count)[:, None, None] * each).astype(np.uint32)
        flow = batch.material.flow
        program = self._gl.program(vertex_shader=_VERTEX, fragment_shader=_FLOWING if flow else _PLAIN)
        textures = [self._texture(batch.images[0], np.hypot(*(mesh.vertices[0, columns - 1] - mesh.vertices[0, 0])))]
        if flow:
            textures.append(self._texture(flow.map, np.inf))
            program["field"], program["reach"] = 1, tuple(flow.reach[0] * (-1, 1))
            program["slid"] = (flow.phase[0] + 0.5) % 1 - 0.5, flow.phase[0] % 1 - 0.5
        buffer = self._gl.buffer(vertices, dynamic=True)
        shapes = self._gl.vertex_array(
            program, [(buffer, "2f 2f 4f", "position", "place", "color")], self._gl.buffer(indices)
        )

        def draw() -> Pixels:
            for slot, texture in enumerate(textures):
                texture.use(slot)
            buffer.write(vertices)
            self._target.clear()
            shapes.render()
            pixels = np.empty((self._side, self._side, 4), np.uint8)
            self._target.read_into(pixels, components=4)
            return pixels

        return draw
