"""`ccfx convert` brings effects of Creator 2 and of 3.0 to 3.5 up to date, and they draw as before."""
import shutil

import numpy as np

from converting import CREATOR2_VERTEX, GL_TARGETS, PICTURE, ConvertTest, creator2
from pictures import SPRITE
from support import EXAMPLES, effect


class Creator2(ConvertTest):
    def test_a_sprite_filter_draws_the_same_on_every_target(self):
        text = self.convert(creator2(
            "vec4 o = vec4(1.0);\nCCTexture(texture, v_uv, o);\nALPHA_TEST(o);\ngl_FragColor = vec4(o.bgr * tint + lift, o.a);",
            frag="#include <texture>\n#include <alpha-test>\nuniform Look {\n  float lift;\n  vec3 tint;\n}",
            manifest="properties:\n  texture: { value: white }\n  lift: { value: 0.2 }\n"
                     "  tint: { value: [1, 0.5, 0.25], inspector: { tooltip: 色调 } }"))
        self.assert_draws(PICTURE[:, :, [2, 1, 0, 3]] * (1, 0.5, 0.25, 1) + (51, 51, 51, 0), targets=GL_TARGETS)
        self.assert_draws(PICTURE[:, :, [2, 1, 0, 3]] * (0, 1, 0, 1), "--set", "tint=0,1,0", "--set", "lift=0")
        self.assert_holds(text, "vert: vs:vert", "editor: { tooltip: 色调 }", "in vec2 a_texCoord;", "#if USE_LOCAL")
        self.assert_task("`texture` is now the sprite's own", "uniform sampler2D cc_spriteTexture;")

    def test_blending_keeps_its_old_defaults(self):
        half_red = "gl_FragColor = vec4(1.0, 0.0, 0.0, 0.4);"
        self.convert(creator2(half_red, manifest="blendState:\n  targets:\n  - blend: true"))
        self.assert_draws((102, 0, 153, 255 * (0.4 * 0.4 + 0.6)), "--background", "#0000FF")
        self.convert(creator2(half_red, manifest="blendState: { targets: [{ blend: true, blendDst: one }] }"))
        self.assert_draws((102, 0, 255, 255 * (0.4 * 0.4 + 0.6)), "--background", "#0000FF")

    def test_a_second_pass_survives_and_is_not_hidden_by_depth(self):
        second = "    - { vert: vs, frag: green }\n}%\n"
        green = "CCProgram green %{\n  precision highp float;\n  void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }\n}%\n"
        self.convert(creator2().replace("}%\n", second, 1) + green)
        self.assert_draws((0, 255, 0, 255))
        self.assert_draws(PICTURE, "--pass", "0")

    def test_the_output_may_be_read_written_early_or_set_by_a_helper(self):
        left = np.where(np.arange(24)[:, None] < 12, PICTURE, PICTURE * (0.5, 0.5, 0.5, 1))
        self.convert(creator2("gl_FragColor = texture2D(texture, v_uv);\nif (v_uv.x < 0.5) return;\ngl_FragColor.rgb *= 0.5;"))
        self.assert_draws(left)
        self.convert(creator2("gl_FragData[0] = texture2D(texture, v_uv);\nif (v_uv.x > 0.5) dim();",
                              frag="void dim() { gl_FragData[0].rgb *= 0.5; }"))
        self.assert_draws(left)

    def test_the_texture_macros_keep_their_variable_and_channels(self):
        self.convert(creator2("vec4 o = vec4(0.5);\nCCTextureRGB(texture, vec2(v_uv.x, v_uv.y), o)\n"
                              "gl_FragColor = vec4(o.r, texture_tmp.g, o.a, 1.0);", frag="#include <texture>"))
        self.assert_draws(PICTURE * (0.5, 1, 0, 1) + (0, 0, 127.5, 0))

    def test_gamma_functions_of_2_2_pass_their_colour_through(self):
        self.convert(creator2("gl_FragColor = LINEAR_TO_OUTPUT_TEXEL(TEXEL_TO_LINEAR(texture2D(texture, v_uv)));",
                              frag="#include <encodings>"))
        self.assert_draws(PICTURE)

    def test_names_that_later_glsl_has_taken_are_changed(self):
        text = self.convert(creator2(
            "vec4 sample = texture2D(texture, v_uv);\ngl_FragColor = vec4(max(sample.rgb * filter, vec3(min)) * cross(1.0) * cross(X, Y).z, 1.0);",
            frag="uniform Look { float filter; };\nconst float min = 0.2;\nconst vec3 X = vec3(1, 0, 0), Y = vec3(0, 1, 0);\n"
                 "float cross(float size) { return size; }"))
        self.assert_draws(np.maximum(PICTURE * (0.5, 0.5, 0.5, 1), 51), "--set", "filter=0.5")
        self.assertIn("cross_(1.0) * cross(X, Y)", text)

    def test_a_global_that_starts_from_a_uniform_is_set_on_entry(self):
        self.convert(creator2("gl_FragColor = vec4(shade(), 1.0);", manifest="properties:\n  time: { value: 0.2 }",
                              frag="uniform Clock { float time; };\nfloat once = time;\nfloat twice = once * 2.0;\n"
                                   "vec3 shade() { return vec3(once, twice, 0.0); }"))
        self.assert_draws((51, 102, 0, 255))

    def test_a_missing_include_is_added_for_a_branch_that_never_built(self):
        text = self.convert(creator2(vert=CREATOR2_VERTEX.replace("#include <cc-local>\n", "")))
        self.assertRegex(text, r"#if USE_LOCAL\s+#include <builtin/uniforms/cc-local>")

    def test_properties_that_the_importer_now_refuses(self):
        text = self.convert(creator2(
            "gl_FragColor = tint;", frag="uniform Look { vec4 tint; };",
            manifest="properties:\n  tint: { value: [1, 0, 1], type: vec4 }\n  unused:\n    value: 3 # 以后再用"))
        self.assert_holds(text, "value: [1, 0, 1, 0]", "# unused:\n", "# value: 3 # 以后再用")
        self.assert_task("had 3 numbers", "tint:")
        self.assert_task("sets no uniform", "# unused")

    def test_the_last_property_leaves_an_empty_map(self):
        self.assertIn("properties: {}\n", self.convert(creator2(manifest="properties:\n  texture: { value: white }")))

    def test_what_needs_a_person_is_listed_with_its_line(self):
        self.convert(creator2("gl_FragColor = weights[1] * cc_screenSize;", frag="#include <cc-global>\nuniform Look { float weights[2]; };",
                              vert=CREATOR2_VERTEX.replace("in vec2 a_uv0;", "in vec2 a_uv0;\nin vec2 a_offset;")))
        self.assert_task("does not supply the attribute `a_offset`", "in vec2 a_offset;")
        self.assert_task("is now an array of `vec4`", "vec4 weights[2];")
        self.assert_task("never set `cc_screenSize`", "cc_screenSize")

    def test_an_effect_without_a_texture_or_a_main_is_still_recognised(self):
        untextured = creator2("gl_FragColor = vec4(1.0);", vert="#include <cc-global>\nvoid main() { gl_Position = vec4(0.0); }")
        with_entries = effect().replace("a_texCoord", "a_uv0")
        for source in (untextured.replace("uniform sampler2D texture;", ""), with_entries):
            self.assertIn("depthTest: false", self.convert(source))

    def test_lighting_is_left_in_place_as_an_error(self):
        text = self.convert(creator2("gl_FragColor = CCPhongShading(texture2D(texture, v_uv));", frag="#include <shading-phong>"), status=1)
        self.assert_holds(text, "#include <shading-phong>", "CCPhongShading(")
        self.assert_task("has no counterpart", "shading-phong")

    def test_the_format_of_2_1_is_named(self):
        self.assertIsNone(self.convert("%{\n  techniques: []\n%}\n\n%% vs {\n}\n", status=2))
        self.assertIn("old.effect: it has the experimental format of Creator 2.1", self.said)


OLD_SPRITE = effect(body="color = CCSampleTexture(cc_spriteTexture, v_uv) * texture(mask, v_uv);\ncolor.CHANNEL = HALF(color.CHANNEL);", frag="""\
#include <cc-global>
#include <embedded-alpha>
#pragma builtin(local)
layout(set = 2, binding = 10) uniform sampler2D cc_spriteTexture;
layout(binding = 7) uniform sampler2D mask;
#pragma define CHANNEL options([g, r])
#define HALF(value) (value * 0.5)
#define PLAIN 1.0""", manifest="properties:\n  mask: { value: white }")


class Creator3(ConvertTest):
    def engine(self, **chunks):
        """The stand-ins, and more chunks of our own under `legacy/`, as an engine."""
        root = self.folder / "engine/editor/assets/chunks"
        shutil.copytree(EXAMPLES / "chunks", root)
        for name, text in chunks.items():
            self.write(root / "legacy" / (name.replace("_", "-") + ".chunk"), text)
        return "--engine", "engine"

    def test_paths_pragmas_bindings_and_names(self):
        text = self.convert(OLD_SPRITE)
        self.assert_holds(text, "<builtin/uniforms/cc-global>", "#pragma define-meta CHANNEL options", "#pragma define HALF(value)",
                          "#define PLAIN 1.0", "binding = 12) uniform sampler2D cc_spriteTexture", "\n  uniform sampler2D mask;")
        self.assert_draws(PICTURE * (1, 0.5, 1, 1))
        self.assert_draws(PICTURE * (0.5, 1, 1, 1), "-D", "CHANNEL=r")

    def test_each_version_has_its_sprite_binding(self):
        for to, binding in (("creator3.6", 11), ("creator3.7", 12)):
            self.assertIn(f"binding = {binding}) uniform sampler2D cc_spriteTexture", self.convert(OLD_SPRITE, to=to))
        for_3_6 = self.convert(OLD_SPRITE, to="creator3.6")
        self.assertEqual(self.convert(for_3_6, "--from", "creator3.6"), for_3_6.replace("binding = 11", "binding = 12"))

    def test_a_macro_stays_when_as_a_pragma_it_would_capture_another_call(self):
        source = effect(frag="#include <cc-global>\n#define SQ(x) (x * x)\nfloat mySQ(float x) { return x; }", body="color = vec4(mySQ(0.4), SQ(0.4), 0.0, 1.0);")
        self.assertIn("#define SQ(x)", self.convert(source, "--from", "creator3.3"))
        self.assert_draws((102, 40.8, 0, 255))

    def test_a_macro_that_holds_directives_dates_the_effect(self):
        source = effect(frag="#define PAINT(c) \\\n  #if USE_RED \\\n    c = vec4(1.0, 0.0, 0.0, 1.0); \\\n  #endif \\\n  #pragma", body="PAINT(color);")
        self.assertIn("#pragma define PAINT(c)", self.convert(source))
        self.assert_draws((255, 0, 0, 255), "-D", "USE_RED")

    def test_3_5_keeps_its_own_pragmas(self):
        source = effect(frag="#include <cc-global>\n#pragma define-meta N range([1, 2])\n#define ONE(x) x")
        self.assertEqual(self.convert(source), source.replace("<cc-global>", "<builtin/uniforms/cc-global>"))
        self.assertIn("from Creator 3.5 to", self.said)

    def test_the_project_dates_an_effect_and_from_overrides_it(self):
        source = effect(frag="#define TWICE(x) (x * 2.0)")
        self.write("package.json", '{"creator": {"version": "3.3.2"}}')
        self.write("assets/a.effect", source)
        run = lambda *flags: self.ccfx("convert", "assets/a.effect", "--to", "creator3.8", *flags, status=0).stdout
        self.assertIn("#pragma define TWICE", run())
        self.assertEqual(run("--from", "creator3.5"), source)

    def test_own_declarations_yield_to_the_engines(self):
        engine = self.engine(input="#define PI 3.14159\nin highp vec2 a_texCoord;\nfloat ease(float x) { return 0.0; }\n")
        source = effect(body="color = vec4(v_shade, 0.0, 0.0, 1.0);", frag="in float v_shade;", vert=(
            "#include <input>\nconst float PI = 0.4;\nout float v_shade;\nfloat ease(float x) { return x; }\n"
            "vec4 vert() {\n  v_uv = a_texCoord;\n  v_shade = ease(PI);\n  return vec4(a_position, 1.0);\n}"))
        self.convert(source, *engine)
        self.assert_draws((102, 0, 0, 255), *engine)

    def test_fog_and_shadows(self):
        engine = self.engine(
            fog_vs="void CC_TRANSFER_FOG(vec4 p) {}\n", fog_fs="void CC_APPLY_FOG(inout vec4 c) { c.r = 1.0; }\n",
            shadow_map_vs="void CC_TRANSFER_SHADOW(vec4 p) {}\nvec2 CCGetShadowBias() { return vec2(0.2, 0.4); }\n",
            shading_standard_base="struct StandardSurface { vec2 shadowBias; };\nvec2 biasOf(StandardSurface s) { return s.shadowBias; }\n")
        source = effect(
            vert="#include <cc-fog>\n#include <cc-shadow-map-vs>\nout float v_fog;\nvec4 vert() {\n  vec4 p = vec4(a_position, 1.0);\n"
                 "  v_fog = CC_TRANSFER_FOG(p);\n  CCPassShadowParams(p);\n  return p;\n}",
            frag="#include <cc-fog>\n#include <shading-standard-base>\nin float v_fog;\nvoid surf(out StandardSurface s) {\n}",
            body="StandardSurface s;\nsurf(s);\ncolor = vec4(0.0, biasOf(s), 1.0);\ncolor = CC_APPLY_FOG(color, v_fog);")
        self.convert(source, *engine)
        self.assert_draws((255, 51, 102, 255), *engine, "-D", "CC_RECEIVE_SHADOW")

    def test_an_effect_that_needs_the_engine_waits_for_it(self):
        self.assertIsNone(self.convert(effect(vert="#include <cc-local-batch>"), status=2))
        self.assertIn("--engine", self.said)


class Current(ConvertTest):
    def test_a_current_effect_comes_back_unchanged(self):
        for path in EXAMPLES.glob("*.effect"):
            self.assertEqual(self.convert(path.read_text()), path.read_text())

    def test_old_chunk_names_that_work_in_a_current_project_stay(self):
        self.write("package.json", '{"creator": {"version": "3.8.4"}}')
        path = self.write("assets/a.effect", effect(frag="#include <cc-global>"))
        self.assertEqual(self.ccfx("convert", path, "--to", "creator3.8", status=0).stdout, path.read_text())

    def test_a_fault_that_remains_is_status_1_and_keeps_its_code(self):
        self.assertIn("missing(color)", self.convert(effect(body="color = missing(color);"), status=1))
        self.assert_task("`missing`", "missing(color)", kind="error")

    def test_check_points_an_old_effect_to_convert(self):
        for source in (creator2(), OLD_SPRITE):
            self.write("it's old.effect", source)
            findings = self.findings("it's old.effect", status=1)
            [hint] = [finding for finding in findings if finding["rule"] == "old-dialect"]
            self.assertEqual((hint["phase"], hint["severity"]), ("lint", "warning"))
            self.assertIn("ccfx convert 'it'\\''s old.effect' --to creator3.8", hint["help"])
            self.assertGreater(len(findings), 1)
        self.assertEqual(self.findings(SPRITE, "--select", "old-dialect"), [])
