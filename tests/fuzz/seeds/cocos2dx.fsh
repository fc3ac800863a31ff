#ifdef GL_ES
precision mediump float;
#endif
varying vec2 v_texCoord;
uniform vec2 size; // in pixels
uniform float reach = 2.0, ccGain;
uniform vec3 tint;
uniform mat2 turn;

void add(vec4 part) { gl_FragColor += part * ccGain; }

void main() {
  for (float x = -reach; x < reach; x += reach / 4) {
    int left = 3;
    while (left-- > 0) add(texture2D(CC_Texture0, turn * v_texCoord + x / size));
    do { left++; } while (left < 2);
  }
  gl_FragColor.rgb *= tint * texture2D(CC_Texture1, dFdx(v_texCoord)).r * CC_Time.y;
}
