"""ccfx sees a project as Creator does: its roots, its version, and every material in it."""
import json

from games import Game, asset
from project_support import ProjectTest
from support import CcfxTest, effect

USES_CHUNK = effect(frag="#include <dim>", body="color *= DIM;")
GLOW = effect(manifest="properties:\n  glow: { value: [1, 1, 1], target: data.xyz }\n  mask: { value: white }",
              frag="uniform Params { vec4 data; };\nuniform sampler2D mask;", body="color.rgb *= data.xyz * texture(mask, v_uv).r;")


class Layout(CcfxTest):
    def setUp(self):
        super().setUp()
        self.game = Game(self.folder)

    def rules(self, *arguments):
        return [(found["rule"], found["file"]) for found in self.findings(*arguments)]

    def test_an_inner_folder_named_assets_is_no_root(self):
        self.game.write("chunks/dim.chunk", "const float DIM = 0.5;")
        self.game.material("outer.mtl", self.game.add("ui/assets/inner.effect", USES_CHUNK), _techIdx=1)
        self.assertEqual(self.rules(), [("missing-technique", "assets/outer.mtl")])

    def test_an_extension_has_assets_only_where_it_mounts_them(self):
        self.game.write("../extensions/fx/assets/chunks/dim.chunk", "const float DIM = 0.5;")
        self.game.write("own.effect", USES_CHUNK)
        self.assertEqual(self.rules("assets"), [("include-not-found", "assets/own.effect")])
        (self.folder / "extensions/fx/assets").rename(self.folder / "extensions/fx/res")
        self.game.write("../extensions/fx/package.json", {"contributions": {"asset-db": {"mount": {"path": "./res"}}}})
        self.game.material("own.mtl", self.game.add("../extensions/fx/res/theirs.effect", USES_CHUNK))
        self.assertEqual(self.rules(), [])

    def test_creator_3_0_states_its_version_as_the_package_s(self):
        self.game.write("own.effect", effect())
        self.write("package.json", json.dumps({"name": "game", "type": "3d", "uuid": "a", "version": "3.0.1"}))
        self.assertIn("for Creator 3.0.1", self.ccfx("check").stderr)
        self.write("package.json", json.dumps({"name": "a library", "version": "3.0.1"}))
        self.assertEqual(self.ccfx("check").stderr, "")

    def test_a_model_holds_materials(self):
        material = {"__type__": "cc.Material", "_effectAsset": asset(self.game.add("glow.effect", GLOW)), "_props": [{"glo": 1}]}
        self.game.add("hero.FBX", "", userData={"materials": {"a@b": material}})
        for operand in (".", "assets/glow.effect", "assets/hero.FBX.meta"):
            self.assertEqual(self.rules(operand), [("unknown-material-property", "assets/hero.FBX.meta")])

    def test_a_material_that_its_model_has_lost_is_not_checked(self):
        material = {"__type__": "cc.Material", "_effectAsset": asset(self.game.add("glow.effect", GLOW)), "_props": [{"shine": 1}]}
        for part, count in (("b", 1), ("c", 0)):
            self.game.add("hero.fbx", "", subMetas={part: {}}, userData={"materials": {"a@b": material}})
            self.assertEqual(len(self.rules()), count)

    def test_the_material_library_of_an_obj_model_is_a_warning(self):
        self.game.add("house.mtl", "# Exported\r\n\r\nnewmtl wall\r\nKd 1 1 1\r\n")
        self.assertEqual([(f["rule"], f["severity"]) for f in self.findings(status=0)], [("invalid-material", "warning")])

    def test_a_walk_skips_what_creator_does_not_import(self):
        self.write("extensions/tool/package.json", '{"contributions": {"asset-db": {"mount": {"path": "./shared"}}}}')
        self.write("engine/editor/assets/chunks/empty.chunk", "")
        for folder in ("extensions/tool/shared", "extensions/tool/templates", "extensions/other/assets", "engine/tests", "shaders"):
            self.write(f"{folder}/bad.effect", effect(body="color = missing;"))
        self.assertEqual([file for _, file in self.rules()],
                         ["extensions/other/assets/bad.effect", "extensions/tool/shared/bad.effect", "shaders/bad.effect"])
        for named, count in (("extensions", 3), ("engine", 1)):
            self.assertEqual(len(self.rules(named)), count)

    def test_a_wrong_value_for_the_inspector_is_a_warning(self):
        self.game.add("a.effect", effect(manifest="properties:\n  size: { value: [1, 1], editor: { max: [9, 9] } }",
                                         frag="uniform Params { vec2 size; };", body="color.rg *= size;"))
        self.assertEqual([(f["rule"], f["severity"]) for f in self.findings(status=0)], [("invalid-value", "warning")])

    def test_an_unused_function_in_a_chunk_is_no_lost_hook(self):
        function = "vec3 SurfacesFragmentModifyGlitter() { return vec3(1.0); }"
        self.game.add("library.chunk", function)
        self.game.add("shared.effect", effect(frag="#include <library>"))
        self.game.add("own.effect", effect(frag=function))
        self.assertEqual(self.rules(), [("unused-surface-hook", "assets/own.effect")])

    def test_naming_an_effect_checks_its_materials_unless_they_are_excluded(self):
        self.game.material("old/glow.mtl", self.game.add("glow.effect", GLOW), _props=[{"shine": 1}])
        self.assertEqual(self.rules("assets/glow.effect"), [("unknown-material-property", "assets/old/glow.mtl")])
        self.write("ccfx.yaml", "version: 1\nexclude: [assets/old]")
        self.assertEqual(self.rules("assets/glow.effect"), [])

    def test_a_texture_must_be_in_the_project_or_the_engine(self):
        glow, image = self.game.add("glow.effect", GLOW), self.game.image("mask.png")
        for name, texture in (("own", f"{image}@6c48a"), ("engines", "b5b27ab1-e740-4398-b407-848fc2b2c897@6c48a"),
                              ("retyped", f"{image}@b47c0"), ("gone", f"{glow[:-4]}0000@6c48a")):
            self.game.material(f"{name}.mtl", glow, _props=[{"mask": asset(texture)}])
        self.assertEqual(self.rules(), [("missing-texture", "assets/gone.mtl"), ("missing-texture", "assets/retyped.mtl")])

    def test_native_builds_are_strict_from_3_6(self):
        self.game.material("glow.mtl", self.game.add("glow.effect", GLOW), _props=[{"glow": {"__type__": "cc.Color", "r": 9}}])
        self.assertEqual(self.rules(), [("native-value-type", "assets/glow.mtl")])
        Game(self.folder, "3.5.2")
        self.assertEqual(self.rules(), [])

    def test_a_colour_s_default_runs_from_0_to_1(self):
        cases = {"bytes": ("[255, 128, 0, 1]", "tint"), "bright": ("[4, 2, 1, 1]", "tint"),
                 "divided": ("[255, 128, 0, 255]", "tint / 255.0")}
        for name, (value, use) in cases.items():
            self.game.write(f"{name}.effect", effect(manifest=f"properties:\n  tint: {{ value: {value} }}",
                                                     frag="uniform Params { vec4 tint; };", body=f"color *= {use};"))
        self.assertEqual([(found["file"], found["help"]) for found in self.findings()], [("assets/bytes.effect", "write 1, 0.502, 0, 1")])


class OldEngines(ProjectTest):
    def test_before_3_5_a_define_pragma_describes_a_macro_and_the_importer_expands_defines(self):
        self.write("assets/a.effect", effect(frag="#pragma define LEVEL range([0, 2])\n#define DIM(c) \\\n  c *= 0.5",
                                             body="#if LEVEL == 2\nDIM(color);\n#endif"))
        for version, has_faults in (("3.0.1", False), ("3.4.2", False), ("3.5.2", True)):
            with self.subTest(version):
                self.project(version)
                self.installed_engine(version)
                self.assertEqual(bool(self.findings("assets/a.effect")), has_faults)
