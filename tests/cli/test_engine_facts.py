"""The variants that the engine really makes, and the data that they come from."""
import yaml
from project_support import ProjectTest
from support import ROOT, effect

ALL_FOUR = ["webgl1", "webgl2", "gles2", "gles3"]
SPRITE = "#pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;"
# An error from GLSL ES 3.00 on, so the importer's own compile does not see it.
LEGACY_READ = "color = texture2D(cc_spriteTexture, v_uv);"


def constant(name, value):
    return f"#pragma define-meta {name} default({value})"


def under(condition, code="color.r = missing;"):
    return f"#if {condition}\n{code}\n#endif"


class Data(ProjectTest):
    def facts(self, name):
        files = sorted((ROOT / "data" / "engines").glob(f"*/{name}.yaml"))
        self.assertTrue(files)
        return [yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader) for path in files]

    def test_macros_have_known_keys_and_a_source(self):
        for macros in (document["macros"] for document in self.facts("macros")):
            values = {macro["name"]: macro.get("values", []) for macro in macros}
            self.assertEqual(len(values), len(macros))
            for macro in macros:
                with self.subTest(macro["name"]):
                    self.assertLessEqual(macro.keys(), {"name", "set-by", "values", "fixed", "counts", "needs",
                                                        "since", "before", "source"})
                    self.assertIn(macro["set-by"], ("prefix", "scene", "model"))
                    self.assertIn("/", macro["source"])
                    self.assertLess(len(values[macro["name"]]), 32)
                    self.assertLessEqual(macro.get("fixed", {}).keys(), {*ALL_FOUR, "vulkan", "metal"})
                    for other, needed in macro.get("needs", {}).items():
                        self.assertLess(set(needed), set(values[other]))

    def test_asset_names_have_a_source(self):
        for document in self.facts("chunks") + self.facts("effects"):
            self.assertIn("cocos-engine", document["source"])
            for group in document["groups"]:
                self.assertEqual(group.keys() - {"before"}, {"since", "names"})


class Variants(ProjectTest):
    def verdicts(self, *flags, **parts):
        self.write("a.effect", effect(**parts))
        return [(f["severity"], f["rule"], f["targets"], f["macros"])
                for f in self.findings("a.effect", "--ignore", "lint", *flags)]

    def test_deferred_pipeline(self):
        self.assertEqual(self.verdicts(body=under("CC_PIPELINE_TYPE == 1")),
                         [("warning", "undeclared-name", ALL_FOUR, {"CC_PIPELINE_TYPE": 1})])

    def test_devices_differ_only_on_their_own_targets(self):
        for name, default, test, value, targets in [
                ("CC_DEVICE_SUPPORT_FLOAT_TEXTURE", 1, "!{}", 0, ["webgl1", "gles2"]),
                ("CC_PLATFORM_ANDROID_AND_WEBGL", 0, "{}", 1, ["webgl1", "webgl2"]),
                ("CC_DEVICE_MAX_FRAGMENT_UNIFORM_VECTORS", 1024, "{} < 512", 256, ALL_FOUR)]:
            with self.subTest(name):
                parts = {"frag": constant(name, default), "body": under(test.format(name))}
                self.assertEqual(self.verdicts(**parts), [("warning", "undeclared-name", targets, {name: value})])
                self.assertEqual(self.verdicts(f"-D{name}={default}", **parts), [])

    def test_too_many_attributes_of_a_crowded_model_are_reported_on_request(self):
        attributes = "".join(f"in vec4 a_extra{i};\n" for i in range(16))
        for condition, count in [("CC_USE_SKINNING && CC_USE_MORPH", 1), ("CC_USE_SKINNING && CC_USE_MORPH && CC_USE_LIGHTMAP", 0)]:
            self.assertEqual(len(self.verdicts("--target", "webgl2", vert=under(condition, attributes))), count)
            found = self.verdicts("--target", "webgl2", "--extend-select", "model-attribute-limit", vert=under(condition, attributes))
            self.assertEqual([verdict[:2] for verdict in found], [("warning", "resource-limit" if count else "model-attribute-limit")])

    def test_old_importers_let_a_sampler_share_the_binding_of_a_subpass_input(self):
        frag = ("#if __VERSION__ >= 450\nlayout(binding = 0, input_attachment_index = 0) uniform subpassInput albedo;\n"
                "#else\nlayout(binding = 0) uniform sampler2D albedo;\n#endif")
        for version, rules in [("3.7.0", []), ("3.7.1", ["combined-sampler-binding"])]:
            self.engine(version, version)
            self.assertEqual([verdict[1] for verdict in self.verdicts("--engine", f"./{version}", frag=frag)], rules)

    def test_a_version_sets_only_its_own_macros(self):
        parts = {"body": under("CC_USE_REFLECTION_PROBE == 2")}
        for version, count in [("3.6.3", 0), ("3.7.0", 1), ("4.0.0", 1)]:
            with self.subTest(version):
                self.engine(version, version)
                self.assertEqual(len(self.verdicts("--engine", f"./{version}", **parts)), count)

    def test_engine_3_1_0_which_calls_itself_3_0_0_has_its_device_macros(self):
        self.engine("old", "3.0.0")
        name = "CC_DEVICE_SUPPORT_FLOAT_TEXTURE"
        self.assertEqual(self.verdicts("--engine", "./old", frag=f"#pragma define {name} default(1)",
                                       body=under(name, "color.r = 1.0;")), [])

    def test_the_authors_own_macro_is_varied(self):
        self.assertEqual(self.verdicts(frag=SPRITE, body=under("CC_MY_GLOW", LEGACY_READ)),
                         [("warning", "legacy-texture-call", ["webgl2", "gles3"], {"CC_MY_GLOW": 1})])
        self.assertEqual(self.verdicts(frag="#pragma define-meta CC_MY_LEVEL range([0, 5])", body=under("CC_MY_LEVEL == 5")),
                         [("warning", "undeclared-name", ALL_FOUR, {"CC_MY_LEVEL": 5})])

    def test_macros_that_a_sprite_never_gets(self):
        for name in ("CC_RECEIVE_SHADOW", "CC_USE_SKINNING", "CC_FORWARD_ADD", "CC_USE_ALPHA_ATLAS_TEXTURE"):
            with self.subTest(name):
                self.assertEqual(self.verdicts(frag=SPRITE, body=under(name, LEGACY_READ)), [])
        self.assertEqual(self.verdicts(frag=SPRITE, body=under("!CC_RECEIVE_SHADOW")),
                         [("error", "undeclared-name", ALL_FOUR, {})])

    def test_gles3_is_also_310(self):
        for rule, parts in [
                ("keyword-as-name", {"frag": "float ldexp(float x, int e) { return x; }", "body": "color.r = ldexp(1.0, 2);"}),
                ("keyword-as-name", {"frag": "int bitCount(int x) { return x; }", "body": "color.r = float(bitCount(1));"}),
                ("undeclared-name", {"body": under("__VERSION__ == 310 && GL_ES")})]:
            with self.subTest(parts):
                self.assertEqual(self.verdicts("--target", "gles3", **parts), [("warning", rule, ["gles3"], {"__VERSION__": 310})])
                self.assertEqual(self.verdicts("--target", "webgl2", **parts), [])

    def test_a_word_of_310_counts_in_the_variants_that_have_it(self):
        for name in ["shared", "NAME"]:
            with self.subTest(name):
                body = f"#if USE_GAIN\nfloat {name} = 0.5;\ncolor *= {name};\n#endif"
                self.assertEqual(self.verdicts(frag="#define NAME shared", body=body),
                                 [("warning", "keyword-as-name", ["gles3"], {"USE_GAIN": 1, "__VERSION__": 310})])
        self.assertEqual(self.verdicts(body="#if 0\nfloat shared = 1.0;\n#endif"), [])

    def test_a_location_needs_its_equals_sign(self):
        self.write("a.effect", effect(frag="layout(location , 1) out vec4 second;"))
        self.assertIn("EFX2302", [f["efx"] for f in self.findings("a.effect", "--variants", "import", status=1)])

    def test_a_variable_named_buffer_is_reported_by_that_name(self):
        self.assertEqual(self.verdicts(body="float buffer = 0.5;\ncolor *= buffer;"),
                         [("error", "keyword-as-name", ["webgl2", "gles3"], {})])
        self.assertIn("`buffer` cannot be a name", self.ccfx("check", "a.effect", status=1).stdout)

    def test_a_fault_of_both_versions_is_one_finding(self):
        self.assertEqual(self.verdicts(body="float frexp = 0.5;\ncolor.r = frexp + missing;"),
                         [("error", "undeclared-name", ALL_FOUR, {})])

    def test_a_constant_that_the_importer_collects_is_defined_twice(self):
        harmless = "color.r = 1.0;"
        self.assertEqual(self.verdicts(body=under("CC_JOINT_UNIFORM_CAPACITY > 30", harmless)),
                         [("error", "redefined-constant", ALL_FOUR, {})])
        self.assertIn("#define CC_JOINT_UNIFORM_CAPACITY 0\n",
                      self.ccfx("compile", "a.effect", "--target", "webgl2", "--stage", "frag", status=0).stdout)
        self.assertEqual(self.verdicts(body=under("CC_PLATFORM_ANDROID_AND_WEBGL", harmless)),
                         [("warning", "redefined-constant", ["webgl1", "webgl2"], {"CC_PLATFORM_ANDROID_AND_WEBGL": 1})])
        self.assertEqual(self.verdicts("--target", "all", body=under("CC_USE_METAL", harmless)),
                         [("error", "redefined-constant", ["metal"], {})])
        self.assertEqual(self.verdicts("--target", "all", body=under("CC_ENABLE_CLUSTERED_LIGHT_CULLING", harmless)), [])
