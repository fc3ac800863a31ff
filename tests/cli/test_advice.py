"""The usual slips get help that names the repair, and a fix that makes it."""
import json

from project_support import ProjectTest
from support import effect

CHUNKS = {
    "surfaces/macros": "#ifndef CC_SURFACES_USE_TINT\n  #define CC_SURFACES_USE_TINT 0\n#endif\n",
    "surfaces/input": "in vec2 v_uv;\n#define FSInput_texcoord v_uv\n#define FSInput_worldPos vec3(v_uv, 0.0)\n",
    "surfaces/main": """#ifndef CC_SURFACES_FRAGMENT_MODIFY_EMISSIVE
vec3 SurfacesFragmentModifyEmissive() { return vec3(0.0); }
#endif
vec4 frag() {
  vec4 color = vec4(SurfacesFragmentModifyEmissive(), float(CC_SURFACES_USE_TINT));
  #ifdef CC_SURFACES_LIGHTING_MODIFY_FINAL_RESULT
    SurfacesLightingModifyFinalResult(color);
  #endif
  return color;
}
""",
}

PLAIN = effect()
SURFACE = PLAIN[:PLAIN.index("CCProgram fs")] + """CCProgram remapping %{
  #define CC_SURFACES_USE_TINT 1
}%
CCProgram uniforms %{
  uniform Params { vec4 glow; };
}%
CCProgram hooks %{
  #define CC_SURFACES_FRAGMENT_MODIFY_EMISSIVE
  vec3 SurfacesFragmentModifyEmissive() { return glow.rgb * FSInput_texcoord.x; }
  #define CC_SURFACES_LIGHTING_MODIFY_FINAL_RESULT
  void SurfacesLightingModifyFinalResult(inout vec4 color) { color *= glow.a; }
}%
CCProgram fs %{
  precision highp float;
  #include <remapping>
  #include <surfaces/macros>
  #include <surfaces/input>
  #include <uniforms>
  #include <hooks>
  #include <surfaces/main>
}%
"""


class AdviceTest(ProjectTest):
    flags = ("--target", "webgl1,webgl2")

    def only_finding(self, text):
        self.write("a.effect", text)
        found = self.findings("a.effect", *self.flags)
        self.assertEqual(len(found), 1, [finding["message"] for finding in found])
        return found[0]

    def assert_advice(self, text, says, fixed, *, safe=True):
        """`text` has one finding, whose help has `says`, and whose fix gives `fixed`, which is clean."""
        finding = self.only_finding(text)
        self.assertIn(says, finding["help"])
        self.assertEqual(finding["fix"]["safe"], safe)
        self.ccfx("check", "a.effect", "--fix", "--unsafe-fixes", "--deny-warnings", *self.flags, status=0)
        self.assertEqual((self.folder / "a.effect").read_text(), fixed)


def including(chunk, text):
    head, tail = text.split("CCProgram fs")
    return head + "CCProgram fs" + tail.replace("float;\n", f"float;\n  #include <{chunk}>\n", 1)


class MissingIncludes(AdviceTest):
    def test_names_from_one_chunk_are_one_finding(self):
        text = effect(body="color.r = cc_time.x;\ncolor.g = cc_screenSize.z;")
        self.assert_advice(text, "#include <builtin/uniforms/cc-global>", including("builtin/uniforms/cc-global", text))

    def test_a_function(self):
        text = effect(body="color = saturate(color);")
        self.assert_advice(text, "#include <common/common-define>", including("common/common-define", text))

    def test_a_block_that_a_sprite_lacks_is_not_added_safely(self):
        text = effect(body="color = cc_matWorld * color;")
        self.assert_advice(text, "builtin/uniforms/cc-local", including("builtin/uniforms/cc-local", text), safe=False)

    def test_a_name_that_the_author_declares_under_a_macro_is_not_the_engines(self):
        finding = self.only_finding(effect(frag="#if USE_PI\nconst float PI = 3.0;\n#endif", body="color *= PI;"))
        self.assertNotIn("#include", finding["help"])

    def test_a_misspelt_chunk(self):
        self.project("3.8.4")
        self.installed_engine("3.8.4")
        self.write(self.cache / "3.8.4/editor/assets/chunks/builtin/uniforms/cc-global.chunk", "")
        self.write("assets/chunks/my/ripple.chunk", "")
        self.write("assets/beside.chunk", "")
        for written, meant in (("builtin/uniforms/cc-globl", "builtin/uniforms/cc-global"), ("cc-globals", "cc-global"),
                               ("builtin/cc-global", "builtin/uniforms/cc-global"), ("my/riple", "my/ripple"), ("./besde", "./beside")):
            with self.subTest(written):
                self.write("assets/a.effect", effect(frag=f"#include <{written}>"))
                self.assertEqual([found["help"] for found in self.findings("assets/a.effect", status=1)], [f"did you mean `{meant}`?"])


class ForeignNames(AdviceTest):
    def test_hlsl_is_translated_at_once(self):
        self.assert_advice(effect(body="float3 a = lerp(color.rgb, frac(color.rgb), 0.5);\ncolor = float4(a, 1.0);"),
                           "`vec3` for `float3`, `vec4` for `float4`, `mix` for `lerp`",
                           effect(body="vec3 a = mix(color.rgb, fract(color.rgb), 0.5);\ncolor = vec4(a, 1.0);"))

    def test_the_time_brings_its_chunk(self):
        self.assert_advice(effect(body="color *= sin(iTime);"), "`cc_time.x` for `iTime`",
                           including("builtin/uniforms/cc-global", effect(body="color *= sin(cc_time.x);")))

    def test_a_name_with_another_meaning_is_unsafe(self):
        self.assert_advice(effect(body="color = fmod(color, 0.5);"), "negative", effect(body="color = mod(color, 0.5);"), safe=False)

    def test_the_authors_own_function_of_such_a_name_is_kept(self):
        own = "float frac(float x) { return x; }"
        self.assert_advice(effect(frag=own, body="color = lerp(color, color.gbra, frac(v_uv.x));"), "`mix` for `lerp`",
                           effect(frag=own, body="color = mix(color, color.gbra, frac(v_uv.x));"))

    def test_a_plain_shader_gets_only_glsl(self):
        self.write("a.frag", "precision highp float;\nvoid main() {\n  gl_FragColor = vec4(frac(0.5));\n  gl_FragColor.a = iTime;\n}\n")
        first, second = self.findings("a.frag", status=1)
        self.assertIn("`fract` for `frac`", first["help"])
        self.assertNotIn("cc_time", second["help"])


class SurfaceShaders(AdviceTest):
    flags = (*AdviceTest.flags, "--engine", "engine")

    def setUp(self):
        super().setUp()
        self.engine("engine", "3.8.4")
        for name, text in CHUNKS.items():
            self.write(f"engine/editor/assets/chunks/{name}.chunk", text)

    def assert_restored(self, says, *changes, safe=True):
        text = SURFACE
        for old, new in changes:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.assert_advice(text, says, SURFACE, safe=safe)

    def test_a_hook_without_its_macro(self):
        for macro, safe in (("FRAGMENT_MODIFY_EMISSIVE", True), ("LIGHTING_MODIFY_FINAL_RESULT", False)):
            with self.subTest(macro):
                line = f"#define CC_SURFACES_{macro}"
                self.assert_restored(line, (f"  {line}\n", ""), safe=safe)
                self.assert_restored(line, (line, line[:-1]), safe=safe)

    def test_a_misspelt_hook(self):
        typo = ("ModifyEmissive", "ModifyEmisive")
        self.assert_restored("to `SurfacesFragmentModifyEmissive`", typo, safe=False)
        self.assert_restored("did you mean", typo, ("  #define CC_SURFACES_FRAGMENT_MODIFY_EMISSIVE\n", ""), safe=False)

    def test_a_misspelt_input(self):
        self.assert_restored("`FSInput_texcoord`", ("FSInput_texcoord", "FSInput_texCoord"), safe=False)
        finding = self.only_finding(SURFACE.replace("FSInput_texcoord", "FSInput_uv"))
        self.assertEqual(finding["help"], "choose from FSInput_texcoord, FSInput_worldPos")

    def test_includes_in_the_wrong_order(self):
        for first, second in (("remapping", "surfaces/macros"), ("uniforms", "hooks")):
            with self.subTest(first):
                lines = [f"  #include <{name}>\n" for name in (first, second)]
                self.assert_restored(f"move `#include <{first}>` above", ("".join(lines), "".join(reversed(lines))))

    def test_hooks_after_the_engines_defaults(self):
        text = SURFACE.replace("  #define CC_SURFACES_LIGHTING_MODIFY_FINAL_RESULT\n  void SurfacesLightingModifyFinalResult",
                               "  void spare")
        lines = ["  #include <hooks>\n", "  #include <surfaces/main>\n"]
        self.assert_advice(text.replace("".join(lines), "".join(reversed(lines))), "move `#include <hooks>` above", text)


class Manifests(AdviceTest):
    def fade(self, properties):
        return effect(manifest=f"properties:\n  fade:{properties}", frag="uniform Params { float fade; };", body="color *= fade;")

    def test_keys_move_into_the_editor(self):
        for before, after in (
                (" { value: 1, range: [0, 1], slide: true }", " { value: 1, editor: { range: [0, 1], slide: true } }"),
                (" { range: [0, 1], value: 1, editor: { slide: true } }", " { value: 1, editor: { range: [0, 1], slide: true } }"),
                ("\n    range: [0, 1]\n    value: 1\n    tooltip: 'a, b'",
                 "\n    editor: { range: [0, 1], tooltip: 'a, b' }\n    value: 1"),
                ("\n    value: 1\n    editor:\n      slide: true\n    range: [0, 1]",
                 "\n    value: 1\n    editor:\n      slide: true\n      range: [0, 1]")):
            with self.subTest(before):
                self.assert_advice(self.fade(before), "`editor`", self.fade(after))

    def test_a_key_that_the_editor_has_too_is_left_alone(self):
        self.assertIsNone(self.only_finding(self.fade(" { value: 1, range: [0, 1], editor: { range: [0, 2] } }"))["fix"])

    def test_leftover_macros_leave_a_material(self):
        self.project("3.8.4")
        self.write("assets/a.effect", effect(body="#if USE_DIM\ncolor *= 0.5;\n#endif"))
        self.write("assets/a.effect.meta", json.dumps({"uuid": "1"}))

        def material(*names):
            return json.dumps({"__type__": "cc.Material", "_effectAsset": {"__uuid__": "1"},
                               "_defines": [dict.fromkeys(names, True)]}, indent=2)

        for before, after in ((("GONE", "USE_DIM", "OLD_ONE", "OLD_TWO"), ("USE_DIM",)),
                              (("GONE", "OLD_ONE"), ()), (("USE_DIMM",), ("USE_DIMM",))):
            with self.subTest(before):
                path = self.write("assets/a.mtl", material(*before))
                self.ccfx("check", "assets/a.mtl", "--fix", status=0)
                self.assertEqual(path.read_text(), material(*after))


class ShaderLints(AdviceTest):
    def test_a_variable_starts_at_zero_as_in_a_browser(self):
        self.assert_advice(effect(body="vec2 sum;\nsum += v_uv;\ncolor.rg = sum;"), "give it a value",
                           effect(body="vec2 sum = vec2(0.0);\nsum += v_uv;\ncolor.rg = sum;"))

    def test_reversed_edges_keep_their_curve(self):
        self.assert_advice(effect(body="color *= 2.0 * smoothstep(v_uv.y, v_uv.y - 0.1, v_uv.x);"), "1.0 - smoothstep",
                           effect(body="color *= 2.0 * (1.0 - smoothstep(v_uv.y - 0.1, v_uv.y, v_uv.x));"))


class SavedOnWindows(AdviceTest):
    def test_the_fixes_keep_the_mark_and_the_line_ends(self):
        def saved(manifest, body, chunk=None):
            text = effect(manifest=f"properties:\n  fade:\n    value: 1 # 淡出\n    {manifest}",
                          frag="uniform Params { float fade; };", body=body)
            return ("\ufeff" + (including(chunk, text) if chunk else text)).replace("\n", "\r\n").encode()
        path = self.write("a.effect", saved("range: [0, 1]", "color *= frac(iTime) * fade; // 时间"))
        self.ccfx("check", "a.effect", "--fix", "--deny-warnings", *self.flags, status=0)
        self.assertEqual(path.read_bytes(), saved("editor: { range: [0, 1] }", "color *= fract(cc_time.x) * fade; // 时间",
                                                  "builtin/uniforms/cc-global"))


class Precision(AdviceTest):
    def rules(self, **parts):
        self.write("a.effect", effect(**parts))
        return [(found["rule"], found["targets"]) for found in self.findings("a.effect", *self.flags, "--ignore", "beyond-webgl-minimum")]

    def test_the_pixels_own_place_is_mediump_on_webgl1(self):
        for precision, found in (("mediump", [("mediump-distance", ["webgl1"])]), ("highp", [])):
            self.assertEqual(self.rules(frag=f"uniform Params {{ {precision} vec2 spot; }};",
                                        body="color *= distance(gl_FragCoord.xy, spot);"), found)

    def test_reads_through_nested_calls_count_without_any_loop(self):
        for levels, count in ((8, 0), (9, 1)):
            calls = "".join(f"vec4 f{n + 1}() {{ return f{n}() + f{n}(); }}\n" for n in range(levels))
            found = self.rules(frag=f"uniform sampler2D data;\nvec4 f0() {{ return texture(data, v_uv); }}\n{calls}",
                               body=f"color = f{levels}();")
            self.assertEqual([rule for rule, _ in found], ["too-many-texture-reads"] * count)

    def test_a_position_can_come_back_in_a_parameter(self):
        vert = ("uniform sampler2D data;\nvoid fetch(out vec4 place) { place = texture(data, a_texCoord); }\n"
                "vec4 vert() {\n  v_uv = a_texCoord;\n  vec4 place;\n  fetch(place);\n  return place;\n}")
        self.assertEqual([rule for rule, _ in self.rules(vert=vert)], ["low-precision-sampler"])

    def test_a_texel_that_is_a_fraction_of_a_range_or_a_basis_is_no_position(self):
        for place, count in (("texel * 2.0", 1), ("mix(vec3(-9.0), vec3(9.0), texel)", 0),
                             ("mat3(texel, texel.yzx, texel.zxy) * a_position", 0)):
            entry = f"vec4 vert() {{\n  v_uv = a_texCoord;\n  vec3 texel = texture(data, v_uv).xyz;\n  return vec4({place}, 1.0);\n}}"
            self.assertEqual([rule for rule, _ in self.rules(vert=f"uniform sampler2D data;\n{entry}")], ["low-precision-sampler"] * count)
