#version 300 es
precision highp float;
layout(std140) uniform Look { vec4 tint; float gain; } look;
uniform Loose { vec2 shift; };
uniform samplerCube sky;
smooth in vec3 v_direction;
layout(location = 0) out vec3 first;
layout(location = 1) out vec4 second;

void main() {
  first = textureLod(sky, v_direction, 1.0f).rgb * look.gain;
  second = look.tint * fwidth(shift.x);
  gl_FragDepth = 0.5;
}
