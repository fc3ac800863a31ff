"""Writes folders of sound sprite effects, of any size along four axes. The same sizes give the same text."""
from __future__ import annotations

import random
from dataclasses import dataclass
from pathlib import Path

HEAD = """CCEffect %{
  techniques:
  - passes:
    - vert: vs:vert
      frag: fs:frag
      properties:
        tint: { value: [1, 1, 1, 1], editor: { type: color } }
}%

CCProgram vs %{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  in vec2 a_texCoord;
  out vec2 v_uv;
  vec4 vert() {
    v_uv = a_texCoord;
    return cc_matViewProj * vec4(a_position, 1.0);
  }
}%

CCProgram fs %{
  precision highp float;
  #include <builtin/internal/embedded-alpha>
  #pragma builtin(local)
  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;
  uniform Params { vec4 tint; };
  in vec2 v_uv;
"""
STEPS = (
    "color.rgb = mix(color.rgb, color.gbr, {number} * sin(v_uv.x));",
    "color *= smoothstep(0.0, {number}, length(v_uv - 0.5));",
    "color.rg += {number} * fract(v_uv.yx * color.b);",
    "for (int i = 0; i < 3; i++) color[i] = pow(abs(color[i]), {number});",
)
STEPS_IN_A_FUNCTION = 8


@dataclass(frozen=True)
class Sizes:
    """The defaults are those of a usual effect in a usual project."""

    lines: int = 200
    chunks: int = 5
    macros: int = 6
    files: int = 20


def step(rng: random.Random) -> str:
    return rng.choice(STEPS).format(number=f"{rng.uniform(0.1, 2):.4f}")


def function(name: str, rng: random.Random) -> list[str]:
    return [f"vec4 {name}(vec4 color) {{", *(f"  {step(rng)}" for _ in range(STEPS_IN_A_FUNCTION)), "  return color;", "}"]


def effect(sizes: Sizes, rng: random.Random) -> str:
    shared = [f"shared{i}" for i in range(sizes.chunks)]
    own = [f"own{i}" for i in range(sizes.lines // (STEPS_IN_A_FUNCTION + 4))]
    code = [f"#include <{name}>" for name in shared]
    for name in own:
        code += function(name, rng)
    code += ["vec4 frag() {", "  vec4 color = tint * CCSampleWithAlphaSeparated(cc_spriteTexture, v_uv);"]
    code += [f"  color = {name}(color);" for name in shared + own]
    for index in range(sizes.macros):
        code += [f"  #if USE_STEP_{index}", f"    {step(rng)}", "  #endif"]
    code += ["  return color;", "}"]
    return HEAD + "".join(f"  {line}\n" for line in code) + "}%\n"


def write_project(root: Path, sizes: Sizes) -> Path:
    """Returns the folder to check."""
    rng = random.Random(1)
    assets = root / "assets"
    (assets / "chunks").mkdir(parents=True)
    for index in range(sizes.chunks):
        text = "\n".join(function(f"shared{index}", rng)) + "\n"
        (assets / "chunks" / f"shared{index}.chunk").write_text(text, encoding="utf-8")
    for index in range(sizes.files):
        (assets / f"effect{index}.effect").write_text(effect(sizes, rng), encoding="utf-8")
    return assets
