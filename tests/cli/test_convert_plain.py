"""`ccfx convert` takes plain GLSL from one version to another."""
import itertools
import re

import numpy as np

from converting import PICTURE, ConvertTest
from support import effect

VERSIONS = {"es100": "100", "es300": "300 es", "es310": "310 es", "glsl330": "330 core", "glsl450": "450 core"}

FRAGMENT = """\
// 暗角
precision mediump float;
varying vec2 v_uv;
uniform sampler2D u_image;
uniform float u_strength;
void main() {
  vec4 texel = texture2D(u_image, v_uv); /* the picture */
  gl_FragColor = vec4(texel.rgb * (1.0 - u_strength * v_uv.x), 1.0);
}
"""
VERTEX = "attribute vec2 a_place;\nvarying vec2 v_uv;\nvoid main() {\n  v_uv = a_place;\n  gl_Position = vec4(a_place, 0.0, 1.0);\n}\n"
ES300 = "#version 300 es\nprecision highp float;\nin vec2 v_uv;\n"
U = (np.arange(24)[:, None] + 0.5) / 24


class Plain(ConvertTest):
    def plain(self, source, to, name="old.frag", **options):
        return self.convert(source, name=name, to=to, **options)

    def assert_fragment_draws(self, text, expected, *arguments):
        """Draws ES 1.00 or 3.00 text as it is, but for the block that an effect needs around its uniforms."""
        target = "webgl2" if text.startswith("#version 300 es") else "webgl1"
        text = re.sub(r"uniform ((?:highp )?float (\w+));", r"uniform Block_\2 { \1; };", text.split("\n", 1)[1])
        text = re.sub(r"^out ", "layout(location = 0) out ", text, flags=re.M)
        host = effect().replace("fs:frag", "fs")
        self.result = self.write("host.effect", host[:host.index("CCProgram fs")] + f"CCProgram fs %{{\n{text}}}%\n")
        self.assert_draws(expected, *arguments, targets=(target,))

    def test_every_pair_of_versions_keeps_names_and_comments(self):
        for name, source in (("old.frag", FRAGMENT), ("old.vert", VERTEX)):
            texts = {version: self.plain(source, version, name) for version in VERSIONS}
            for start, to in itertools.permutations(VERSIONS, 2):
                with self.subTest(name=name, start=start, to=to):
                    self.write(name, texts[start])
                    text = self.ccfx("convert", name, "--to", to, status=0).stdout
                    self.assertTrue(text.startswith(f"#version {VERSIONS[to]}\n") or text == source, text)
                    self.assert_holds(text, *re.findall(r"\b[auv]_\w+|//.*|/\*.*", source))

    def test_the_picture_survives_a_trip_through_each_version(self):
        expected = PICTURE * np.hstack([1 - 0.5 * U] * 3 + [1 + 0 * U])
        self.assert_fragment_draws(self.plain(FRAGMENT, "es300"), expected, "--set", "u_strength=0.5")
        for version in ("es310", "glsl330", "glsl450"):
            self.assert_fragment_draws(self.plain(self.plain(FRAGMENT, version), "es100"), expected, "--set", "u_strength=0.5")

    def test_what_words_cannot_say_goes_through_spirv(self):
        source = "#version 330\nin vec2 v_uv;\nout vec4 colour;\nuniform float u_gain;\nvoid main() { colour = vec4(v_uv.x * u_gain / 2, 0, 1, 1); }\n"
        for to in ("es100", "es300"):
            text = self.plain(source, to)
            self.assertIn("went through SPIR-V", self.said)
            self.assert_fragment_draws(text, U * (255, 0, 0, 0) + (0, 0, 255, 255), "--set", "u_gain=2")

    def test_spirv_is_not_allowed_to_drop_a_branch(self):
        source = "#version 330\nout vec4 colour;\nvoid main() {\n  colour = vec4(1.0) / 2;\n#ifdef RED\n  colour.r = 1.0;\n#endif\n}\n"
        self.assertIsNone(self.plain(source, "es300", status=1))

    def test_what_the_older_version_lacks_is_an_error_at_its_line(self):
        for declarations, value in (("uniform sampler2D image;", "texelFetch(image, ivec2(0), 0)"), ("uniform int bits;", "vec4(bits >> 2)")):
            source = f"{ES300}{declarations}\nout vec4 colour;\nvoid main() {{\n  colour = {value};\n}}\n"
            self.assertIsNone(self.plain(source, "es100", status=1))
            self.assert_task("es100 cannot express this", value, kind="error")

    def test_an_input_is_no_longer_invariant(self):
        for declaration in ("invariant varying vec2 v_uv;", "varying vec2 v_uv;\ninvariant v_uv;\ninvariant gl_FragCoord;"):
            for to in ("es300", "glsl450"):
                self.assertEqual(self.plain(FRAGMENT.replace("varying vec2 v_uv;", declaration), to), self.plain(FRAGMENT, to))

    def test_extensions_come_and_go(self):
        source = (ES300 + "uniform samplerCube sky;\nlayout(location = 0) out vec4 first;\nlayout(location = 1) out vec2 second;\n"
                  "void main() {\n  first = textureLod(sky, vec3(dFdx(v_uv), 1.0), 2.0);\n  second = v_uv;\n  gl_FragDepth = 0.5;\n}\n")
        old = self.plain(source, "es100")
        self.assertEqual(set(re.findall(r"#extension GL_(\w+)", old)),
                         {"OES_standard_derivatives", "EXT_shader_texture_lod", "EXT_draw_buffers", "EXT_frag_depth"})
        self.assert_holds(old, "gl_FragData[0] = textureCubeLodEXT(", "gl_FragData[1].rg = v_uv", "gl_FragDepthEXT")
        new = self.plain(old, "es300")
        self.assertNotIn("EXT", new)
        self.assertIn("out highp vec4 fragData[2];", new)

    def test_the_host_is_told_what_it_must_now_bind(self):
        self.assertIn("uniform sampler2D texture_;", self.plain(FRAGMENT.replace("u_image", "texture"), "es300"))
        self.assert_task("must now bind `texture_`", "uniform sampler2D texture;")
        text = self.plain(ES300 + "layout(std140) uniform Look {\n  vec4 tint;\n};\nout vec4 colour;\nvoid main() { colour = tint; }\n", "es100")
        self.assertIn("uniform vec4 tint;", text)
        self.assert_task("set the members of `Look` one by one", "uniform Look")
        text = self.plain("#version 450\nlayout(binding = 3) uniform sampler2D image;\nlayout(location = 0) out vec4 colour;\n"
                          "void main() { colour = texture(image, vec2(0.5)); }\n", "es300")
        self.assert_holds(text, "\nuniform sampler2D image;", "layout(location = 0) out", "precision highp float;")
        self.assert_task("must bind `image` by name", "binding = 3")

    def test_a_local_that_hides_the_output_keeps_its_name(self):
        text = self.plain(ES300 + "out vec4 colour;\nvec4 dim(vec4 colour) { return colour * 0.4; }\nvoid main() { colour = dim(vec4(1.0)); }\n", "es100")
        self.assert_fragment_draws(text, 102)

    def test_a_broken_shader_gets_its_own_errors_and_no_result(self):
        self.assertIsNone(self.plain("void main() {\n  gl_FragColor = missing;\n}\n", "es300", status=1))
        self.assert_task("`missing`", "missing", kind="error")
