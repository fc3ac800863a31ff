"""An effect is held against the components that draw with it, their textures and the rest of their scene."""
import json
import shutil

from games import Game, Scene, asset, component
from PIL import Image
from support import CcfxTest, effect

CAMERA = "#include <builtin/uniforms/cc-global>\n"
LOCAL = "#include <builtin/uniforms/cc-local>\n"
SAMPLER = "#pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;\n"
BLEND = "blendState:\n  targets:\n  - { blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha }\n"
READ = "color = texture(cc_spriteTexture, v_uv);\n"
PRIMITIVE_BOX = asset("1263d74c-8167-4928-91a6-4e2672411f47@a804a")
FROM_THE_SHADER_ALONE = "unused-property,unused-value,mediump-time,zero-divisor,overwritten-result"


def vertex(position, declarations=""):
    return (f"{CAMERA}{declarations}vec4 vert() {{\n  v_uv = a_texCoord;\n  vec4 p = vec4(a_position, 1.0);\n"
            f"{position}\n  return cc_matViewProj * p;\n}}")


def sprite_effect(body=READ, frag="", manifest=BLEND, vert=""):
    return effect(manifest=manifest, vert=vert, frag=CAMERA + SAMPLER + frag, body=body)


WORLD = vertex("p = cc_matWorld * p;", LOCAL)
OPTIONAL_WORLD = vertex("#if USE_LOCAL\np = cc_matWorld * p;\n#endif", f"#if USE_LOCAL\n{LOCAL}#endif\n")
GRADIENT = sprite_effect(READ + "color.rgb *= v_uv.x;")


class ComponentTest(CcfxTest):
    """Each case is a small game of its own, and one run checks them all."""

    def setUp(self):
        super().setUp()
        self.expected = {}

    def case(self, rules, text, kind="cc.Sprite", *, version="3.8.4", name="fx.effect", image=None, material=None,
             script=None, node=None, **members):
        game = Game(self.folder / f"case{len(self.expected)}", version)
        self.expected[game.folder.name] = rules.split()
        scene = Scene()
        renderer = component(kind, game.material("fx.mtl", game.add(name, text), **(material or {})),
                             game.image("art/tile.png", **(image or {})), **members)
        scene.node("Thing", renderer, *([{"__type__": game.script("Driver.ts", script)}] if script else []),
                   parent=scene.node("Canvas"), **(node or {}))
        game.scene("main.scene", scene)
        return game

    def verify(self, *arguments):
        found = self.findings("--variants", "one", "--ignore", FROM_THE_SHADER_ALONE, *arguments)
        rules = {name: [f["rule"] for f in found if f["input"].startswith(f"{name}/")] for name in self.expected}
        self.assertEqual(rules, self.expected)
        return found


class Bindings(ComponentTest):
    def test_attributes(self):
        def reads(attribute):
            return effect(vert=f"in vec4 {attribute};\nvec4 vert() {{\n  v_uv = {attribute}.xy;\n  return vec4(a_position, 1.0);\n}}")
        self.case("unbound-attribute", reads("a_tangent"))
        self.case("", reads("a_tangent").replace("vec4(v_uv, 0.5, 1.0)", "vec4(1.0)"))
        self.case("unbound-attribute", reads("a_color2"))
        for dark in ("a_color0", "a_color2"):
            self.case("", reads(dark), "sp.Skeleton", _enableBatch=True)
        self.case("unbound-attribute", reads("a_color0"), "sp.Skeleton", _enableBatch=True, _useTint=True)
        self.case("", reads("a_color2"), "sp.Skeleton", _enableBatch=True, _useTint=True)
        self.case("unbound-attribute", reads("a_color"), "cc.MeshRenderer", _mesh=PRIMITIVE_BOX)
        self.case("", reads("a_color"), "cc.MeshRenderer")
        self.case("", reads("a_texCoord1"), "cc.ParticleSystem", name="particle.effect")
        self.case("unbound-attribute", effect(vert=WORLD), "cc.Graphics")
        self.verify()

    def test_the_local_block(self):
        self.case("unbound-local-block", effect(vert=WORLD))
        self.case("unbound-local-block", effect(vert=vertex("", LOCAL)), "cc.Label")
        self.case("unbound-local-block", effect(vert=WORLD), node={"_active": False})
        self.case("unbound-local-block", effect(vert=WORLD), script="this.getComponent(Sprite).customMaterial = other;")
        self.case("unbound-local-block", effect(vert=OPTIONAL_WORLD), material={"_defines": [{"USE_LOCAL": True}]})
        self.case("unbound-local-block", effect(vert=WORLD), "sp.Skeleton", _enableBatch=True)
        for kind in ("cc.Sprite", "sp.Skeleton", "cc.ParticleSystem2D"):
            self.case("", effect(vert=OPTIONAL_WORLD), kind)
        self.case("", effect(vert=WORLD), "cc.ParticleSystem2D", _positionType=1)
        found = self.verify()
        self.assertEqual([f["severity"] for f in found], ["error", "warning", "warning", "warning", "error", "error"])
        self.assertIn("the Sprite of `Canvas/Thing` in main.scene is not drawn", found[0]["message"])
        self.assertEqual((found[0]["file"], found[0]["notes"][0]["file"]), ("case0/assets/fx.effect", "case0/assets/main.scene"))
        self.assertEqual(found[4]["help"], "turn off `USE_LOCAL` in `fx.mtl`")

    def test_the_world_matrix(self):
        flat, moved = effect(vert=vertex("")), {"_lpos": {"x": 3, "y": 0, "z": 0}}
        self.case("missing-world-matrix", flat, "sp.Skeleton")
        self.case("", flat, "sp.Skeleton", version="3.3.2")
        self.case("missing-world-matrix", flat, "cc.ParticleSystem2D", _positionType=2)
        self.case("missing-world-matrix", effect(vert=OPTIONAL_WORLD), "cc.MeshRenderer", node=moved)
        self.case("", flat, "cc.MeshRenderer")
        self.case("", effect(), "cc.MeshRenderer", node=moved)
        instanced = {"_defines": [{"USE_INSTANCING": True}]}
        per_instance = vertex("#if USE_INSTANCING\np += a_matWorld0;\n#else\np = cc_matWorld * p;\n#endif",
                              f"{LOCAL}in vec4 a_matWorld0;\n")
        self.case("", effect(vert=per_instance), "cc.MeshRenderer", material=instanced, node=moved)
        self.case("missing-instance-matrix", effect(vert=per_instance.replace("#else", "")), "cc.MeshRenderer", material=instanced)
        self.verify()

    def test_the_sprite_texture(self):
        optional = sprite_effect(f"#if USE_TEXTURE\n{READ}#endif")
        self.case("unbound-sprite-texture", sprite_effect().replace("(local)\n", "(local)\nconst int GAP = 1;\n"))
        self.case("unbound-sprite-texture", sprite_effect(), "cc.MeshRenderer")
        self.case("", sprite_effect(), "cc.SpriteRenderer")
        for version, binding, rules in (("3.3.2", 10, ""), ("3.4.0", 10, "sprite-texture-binding"), ("3.6.3", 11, ""),
                                        ("3.7.0", 11, "sprite-texture-binding")):
            self.case(rules, sprite_effect().replace("= 12", f"= {binding}"), version=version)
        self.case("use-texture-off", optional, "cc.Label")
        self.case("", optional, _spriteFrame=None)
        self.case("", optional, script="material.recompileShaders({ USE_TEXTURE: true });")
        migrated = optional.replace("      blendState",
                                    "      migrations: { macros: { USE_TEXTURE: { formerlySerializedAs: TEXTURED } } }\n      blendState")
        self.case("", migrated, material={"_defines": [{"TEXTURED": True}]})
        self.verify()
        self.assertEqual(self.findings("case4", "--target", "webgl2"), [])

    def test_a_blank_frame_is_not_missed(self):
        for rules, corner in (("", "white"), ("use-texture-off", "red")):
            picture = Image.new("RGB", (2, 2), "white")
            picture.paste(corner, (1, 1, 2, 2))
            picture.save(self.case(rules, sprite_effect(f"#if USE_TEXTURE\n{READ}#endif")).folder / "assets/art/tile.png")
        self.verify()

    def test_a_sprites_material_on_a_mesh_is_one_finding(self):
        text = sprite_effect(vert=vertex("v_uv += a_color.xy;", "in vec4 a_color;\n"))
        self.case("unbound-sprite-texture", text, "cc.MeshRenderer", _mesh=PRIMITIVE_BOX)
        self.verify()

    def test_a_sampler_of_the_materials_is_not_the_components_picture(self):
        own = effect(manifest=BLEND, frag="uniform sampler2D picture;", body="color = texture(picture, v_uv);")
        self.case("unbound-sprite-texture", own)
        self.case("unbound-pass-input", own, "cc.BlitScreen")
        self.case("", own, "cc.MeshRenderer")
        self.case("", own, material={"_props": [{"picture": asset(Game.uuid_of("art/tile.png") + "@6c48a")}]})
        self.case("", own, script="material.setProperty('picture', loaded);")
        self.case("", own, script="material.setProperty(names[0], loaded);")
        self.case("", own.replace("color = texture(picture, v_uv);", "color.a = texture(picture, v_uv).r;"))
        self.verify()

    def test_a_frame_that_is_gone(self):
        game, scene = self.case("missing-texture", sprite_effect()), Scene()
        for name in ("First", "Second"):
            scene.node(name, component("cc.Sprite", game.uuid_of("fx.mtl"), game.uuid_of("gone.png")))
        game.scene("main.scene", scene)
        self.assertEqual(self.verify()[0]["file"], "case0/assets/main.scene")

    def test_particle_effects_go_by_their_names(self):
        gpu = {"renderer": {"__type__": "cc.ParticleSystemRenderer", "_useGPU": True}}
        plain = effect(vert="vec4 vert() {\n  v_uv = a_texCoord;\n  return vec4(1.0);\n}")
        for rules, name, members in (("particle-effect-name", "Particle.effect", {}), ("", "particles/spark.effect", {}),
                                     ("particle-effect-name", "particle-gpu.effect", {}), ("", "my-particle-gpu.effect", gpu),
                                     ("particle-effect-name", "particle.effect", gpu)):
            self.case(rules, plain, "cc.ParticleSystem", name=name, **members)
        self.case("particle-effect-name", plain, "cc.ParticleSystem", _materials=[],
                  renderer={"_cpuMaterial": asset(Game.uuid_of("fx.mtl"))})
        self.verify()

    def test_the_inputs_of_a_render_pass(self):
        def reads(name, rate):
            return effect(frag=f"#pragma rate {name} pass\n" * rate + f"uniform sampler2D {name};", body=f"color = texture({name}, v_uv);")
        self.case("unbound-pass-input", reads("screen", True), "cc.BlitScreen")
        self.case("unbound-pass-input", reads("inputTexture", True), "cc.MeshRenderer")
        self.case("", reads("screen", True), "cc.MeshRenderer", script="pass.addTexture('colour', 'screen');")
        for rules, is_enabled in (("unbound-pass-input", True), ("", False)):
            game, scene = self.case(rules, reads("inputTexture", False)), Scene()
            scene.node("Post", {"__type__": "cc.BlitScreen", "_materials": [{"__id__": 4}]})
            scene.add({"__type__": "cc.BlitScreenMaterial", "_material": asset(game.uuid_of("fx.mtl")), "enable": is_enabled})
            game.scene("main.scene", scene)
        self.verify()

    def test_an_unknown_default_texture_is_an_error_once_it_is_used(self):
        text = effect(manifest="properties:\n  mask: { value: gray }", frag="uniform sampler2D mask;",
                      body="color.rgb *= texture(mask, v_uv).r;")
        self.case("unknown-texture", text)
        self.case("unknown-texture", text, _customMaterial=None)
        self.assertEqual([f["severity"] for f in self.verify()], ["error", "warning"])


class Atlases(ComponentTest):
    PACKED = {"packable": True}

    def test_what_the_shader_does_with_its_uvs(self):
        frame = "uniform Frame { vec4 frame; };\n"
        cases = {
            "atlas-uv": [READ + "if (v_uv.x > frame.x) discard;", "color = vec4(v_uv, 0.0, 1.0);",
                         READ + "if (length(v_uv - 0.5) > 0.5) color.a = 0.0;", READ + "color *= texture(noise, v_uv);",
                         "for (int i = 0; i < 3; i++) color += texture(cc_spriteTexture, v_uv + frame.xy * float(i));",
                         "color = texture(cc_spriteTexture, v_uv.yx);", READ + "color.r = wave(v_uv);",
                         "vec2 uv; shift(v_uv, uv); color = texture(cc_spriteTexture, uv);"],
            "": [READ, "vec2 uv = vec2(v_uv.x, v_uv.y); color = sample_at(cc_spriteTexture, uv);",
                 READ + "color.rg *= (v_uv - frame.xy) / frame.zw;", READ + "color.rg *= v_uv * frame.zw + frame.xy;",
                 "color = texture(cc_spriteTexture, clamp(v_uv + 0.01, frame.xy, frame.zw));",
                 READ + "float unread = v_uv.x;", READ + "if (false) color.r = v_uv.x;",
                 READ + "color.r += fract(sin(dot(v_uv, vec2(12.9, 78.2))) * 43758.5);",
                 READ + "vec2 uv = v_uv; if (frame.x > 0.0) { uv -= frame.xy; uv /= frame.zw; color.rg = uv; }"]}
        helpers = ("uniform sampler2D noise;\nfloat wave(vec2 at) { return sin(at.x); }\n"
                   "void shift(vec2 from, out vec2 to) { to = from + 0.1; }\n"
                   "vec4 sample_at(sampler2D image, vec2 at) { return texture(image, at); }\n")
        for rules, bodies in cases.items():
            for body in bodies:
                self.case(rules, sprite_effect(body, frame + helpers), image=self.PACKED)
        self.verify()

    def test_a_centre_or_a_size_in_pixels_is_not_the_frames_rectangle(self):
        for rules, default in (("", "[0, 0, 1, 1]"), ("atlas-uv", "[0.5, 0.5, 1, 1]"), ("atlas-uv", "[0, 0, 64, 64]")):
            self.case(rules, sprite_effect(READ + "color.a *= length((v_uv - box.xy) * box.zw);", "uniform Params { vec4 box; };",
                                           f"{BLEND}properties:\n  box: {{ value: {default} }}"), image=self.PACKED)
        self.verify()

    def test_which_frames_are_packed(self):
        self.case("", GRADIENT, image={"packable": True, "side": 513})
        self.case("", GRADIENT, image={"packable": True, "minfilter": "nearest"})
        self.case("", GRADIENT, image=self.PACKED, _type=2)
        self.case("", GRADIENT, image=self.PACKED, script="dynamicAtlasManager.enabled = false;")
        self.case("atlas-uv", GRADIENT, image=self.PACKED, script="// dynamicAtlasManager.enabled = false;")
        self.case("", GRADIENT, image=self.PACKED).write("../settings/v2/packages/engine.json",
                                                         {"macroConfig": {"CLEANUP_IMAGE_CACHE": True}})
        for rules, atlas, is_packable in (("atlas-uv", "all.pac", True), ("", "ar/other.pac", True), ("", "art/all.pac", False)):
            self.case(rules, GRADIENT, image={"packable": is_packable, "side": 900}).add(atlas, "{}", importer="auto-atlas")
        for rules, mode in (("", 0), ("atlas-uv", 1), ("atlas-uv", 2)):
            self.case(rules, GRADIENT, "cc.Label", _cacheMode=mode)
        for rules, font in (("atlas-uv", "cc.BitmapFont"), ("", "cc.TTFFont")):
            self.case(rules, GRADIENT, "cc.Label", _font={**asset("font"), "__expectedType__": font})
        glow = sprite_effect("vec2 uv = v_uv + 0.01;\ncolor = uv.x > 1.0 ? vec4(0.0) : texture(cc_spriteTexture, uv);")
        self.case("", glow, "cc.Label", _font={**asset("font"), "__expectedType__": "cc.BitmapFont"})
        self.case("atlas-uv", GRADIENT, _spriteFrame=asset("7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941"))
        self.case("", sprite_effect(READ.replace("v_uv", "v_uv + 0.01")), _spriteFrame=asset("7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941"))
        self.verify()

    def test_scrolling(self):
        clamped = {"wrapModeS": "clamp-to-edge"}
        speed = BLEND + "properties:\n  speed: { value: [0, 1] }"
        for rules, uv, values in (("clamped-scroll", "v_uv * 2.0 - cc_time.x", {}), ("", "fract(v_uv + cc_time.x)", {}),
                                  ("", "v_uv + sin(cc_time.x) * 0.01", {}), ("", "v_uv + cc_time.x * speed", {}),
                                  ("", "v_uv + cc_time.x - floor(v_uv + cc_time.x)", {}),
                                  ("", "v_uv + (fract(cc_time.x) * 2.0 - 1.0)", {}), ("clamped-scroll", "v_uv + (cc_time.x - 1.0)", {}),
                                  ("clamped-scroll", "v_uv + cc_time.x * speed", {"speed": {"__type__": "cc.Vec2", "x": 1, "y": 0}})):
            self.case(rules, sprite_effect(f"color = texture(cc_spriteTexture, {uv});", "uniform Params { vec2 speed; };", speed),
                      image=clamped, material={"_props": [values]})
        self.verify()

    def test_a_read_in_the_engines_code_is_shown_at_the_authors_call(self):
        call = "color = CCSampleWithAlphaSeparated(cc_spriteTexture, v_uv + cc_time.x);"
        text = sprite_effect(call, "#include <builtin/internal/embedded-alpha>")
        self.case("clamped-scroll", text, image={"wrapModeS": "clamp-to-edge"})
        self.assertIn(call, text.splitlines()[self.verify()[0]["line"] - 1])

    def test_a_place_on_the_screen_needs_no_flip(self):
        text = effect(vert=vertex("v_uv = (cc_matViewProj * (p + a_texCoord.y)).xy * 0.5 + 0.5;"),
                      frag="uniform sampler2D view;", body="color = texture(view, v_uv);")
        self.case("", text, "cc.MeshRenderer", material={"_props": [{"view": asset(Game.uuid_of("view.rt"))}]}).render_texture("view.rt")
        self.verify()

    def test_render_textures(self):
        values = {"_props": [{"view": asset(Game.uuid_of("view.rt"))}]}
        for rules, uv, node in (("unflipped-render-texture", "v_uv", {}), ("", "vec2(v_uv.x, 1.0 - v_uv.y)", {}),
                                ("", "gl_FragCoord.xy", {}), ("", "v_uv", {"_lscale": {"x": 1, "y": -1, "z": 1}})):
            text = effect(frag="uniform sampler2D view;", body=f"color = texture(view, {uv});\ncolor += texture(view, {uv} * 0.5);")
            self.case(rules, text, "cc.MeshRenderer", material=values, node=node).render_texture("view.rt")
        self.verify()


class States(ComponentTest):
    def test_alpha_needs_blending(self):
        self.case("alpha-without-blending", sprite_effect(manifest=""))
        self.case("alpha-without-blending", sprite_effect(), material={"_states": [{"blendState": {"targets": [{"blend": False}]}}]})
        for rules, factors in (("", {"blendSrc": 2, "blendDst": 4}), ("alpha-without-blending", {})):
            self.case(rules, sprite_effect(manifest=""), material={"_states": [{"blendState": {"targets": [{"blend": True, **factors}]}}]})
        self.case("alpha-without-blending", sprite_effect("color.a = sin(cc_time.x);", manifest=""), "cc.MeshRenderer")
        self.case("", sprite_effect("color *= sin(cc_time.x);", manifest=""), "cc.MeshRenderer")
        self.case("", sprite_effect(manifest=""), image={"has_alpha": False})
        self.case("", sprite_effect(READ + "if (color.a < 0.5) discard;", manifest=""))
        self.case("", sprite_effect("color = mix(vec4(1.0), vec4(0.0, 0.0, 0.0, 1.0), sin(cc_time.x));", manifest=""))
        faded = effect(manifest="properties:\n  fade: { value: 1 }", frag="uniform Params { float fade; };", body="color.a *= fade;")
        for rules, fade in (("", 1), ("alpha-without-blending", 0.5), ("", 0)):
            self.case(rules, faded, "cc.MeshRenderer", material={"_props": [{"fade": fade}]})
        self.verify()

    def test_alpha_that_only_follows_the_colour_needs_no_blending(self):
        opaque = {"has_alpha": False}
        self.case("", sprite_effect(READ.replace("v_uv", "v_uv + cc_time.x"), manifest=""), image=opaque)
        self.case("alpha-without-blending", sprite_effect(READ + "color.a *= sin(cc_time.x);", manifest=""), image=opaque)
        grain = sprite_effect(READ + "color += sin(v_uv.x);\n#if SAMPLE_FROM_RT\n#endif", manifest="")
        self.case("", grain, material={"_defines": [{"SAMPLE_FROM_RT": True}]})
        self.case("alpha-without-blending", grain)
        self.verify()

    def test_a_mesh_may_turn_blending_off_to_store_data(self):
        text = sprite_effect("color.a = sin(cc_time.x);", manifest="blendState: { targets: [{ blend: false }] }")
        self.case("", text, "cc.MeshRenderer")
        self.case("alpha-without-blending", text)
        self.verify()

    def test_an_alpha_channel_counts_only_if_a_pixel_uses_it(self):
        for rule, manifest in (("alpha-without-blending", ""), ("alpha-not-premultiplied", BLEND.replace("src_alpha,", "one,"))):
            for rules, corner in (("", 255), (rule, 254)):
                picture = Image.new("RGBA", (3, 2), "red")
                picture.putpixel((2, 1), (255, 0, 0, corner))
                picture.save(self.case(rules, sprite_effect(manifest=manifest)).folder / "assets/art/tile.png")
        self.verify()

    def test_premultiplied_blending_needs_premultiplied_colour(self):
        one = BLEND.replace("src_alpha,", "one,")
        self.case("alpha-not-premultiplied", sprite_effect(manifest=one))
        self.case("alpha-not-premultiplied", sprite_effect("color = vec4(1.0, 0.0, 0.0, v_uv.x);", manifest=one))
        self.case("", sprite_effect("color = vec4(0.0, 0.0, 0.0, v_uv.x);", manifest=one))
        self.case("", sprite_effect(READ + "color.rgb *= color.a;", manifest=one))
        self.case("alpha-not-premultiplied", sprite_effect(manifest=one), "cc.Label")
        self.case("alpha-not-premultiplied", sprite_effect(READ + "color.a *= 0.5;", manifest=one), image={"has_alpha": False})
        self.case("", sprite_effect(READ + "color *= 0.5;", manifest=one), image={"has_alpha": False})
        self.case("", sprite_effect(manifest=one), image={"premultiplyAlpha": True})
        self.case("", sprite_effect(manifest=one.replace("one_minus_src_alpha", "one")))
        self.case("", sprite_effect(manifest=one), "sp.Skeleton", _enableBatch=True)
        self.verify()

    def test_a_stencil_reader_comes_after_its_writer(self):
        reads = "depthStencilState: { stencilTest: true, stencilFunc: equal }\n"
        writes = "depthStencilState: { stencilTestFront: true, stencilPassOpFront: replace }\n"
        for rules, reader, writer in (("stencil-order", reads, writes), ("", reads + "priority: max - 10", writes),
                                      ("", reads, writes + "priority: 127"), ("", reads + BLEND, writes), ("", reads, ""),
                                      ("stencil-order", reads + "priority: 200", writes + BLEND)):
            game, scene = self.case(rules, effect(manifest=reader)), Scene()
            scene.node("Room", component("cc.MeshRenderer", game.uuid_of("fx.mtl")))
            scene.node("Door", component("cc.MeshRenderer", game.material("door.mtl", game.add("door.effect", effect(manifest=writer)))))
            game.scene("main.scene", scene)
        self.assertIn("before the MeshRenderer of `Door`", self.verify()[0]["message"])


class Scenes(ComponentTest):
    def test_a_prefab_instance_can_override_its_material_and_frame(self):
        for rules, is_nested, frame in (("atlas-uv", False, {}), ("atlas-uv", True, {}),
                                        ("", False, {"_spriteFrame": asset(Game.uuid_of("loose.png") + "@f9941")})):
            game = self.case(rules, GRADIENT, image={"packable": True})
            game.image("loose.png")
            button, panel, scene = Scene(is_prefab=True), Scene(is_prefab=True), Scene()
            button.node("Button", {"__type__": "cc.Sprite", "_customMaterial": None,
                                   "_spriteFrame": asset(game.uuid_of("art/tile.png") + "@f9941")})
            prefab = game.scene("button.prefab", button)
            panel.instance(prefab, [], {}, file_id="inner")
            scene.instance(game.scene("panel.prefab", panel) if is_nested else prefab, ["inner"] * is_nested + ["Button0"],
                           {"_customMaterial": asset(game.uuid_of("fx.mtl")), **frame})
            game.scene("main.scene", scene)
        self.assertIn("the Sprite of `Button` in main.scene", self.verify()[0]["message"])

    def test_many_components_are_one_finding(self):
        game, scene = self.case("unbound-local-block", effect(vert=WORLD)), Scene()
        for index in range(10):
            scene.node(f"精灵 {index}", component("cc.Sprite", game.uuid_of("fx.mtl")))
        game.scene("main.scene", scene)
        [found] = self.verify()
        self.assertIn("`精灵 0`", found["message"])
        self.assertEqual([note["message"] for note in found["notes"]][2], "this component too, and 7 more")

    def test_any_file_of_the_chain_leads_to_the_fault_once(self):
        self.case("", effect(vert=WORLD))
        for names in (["fx.effect"], ["fx.mtl"], ["main.scene"], ["main.scene", "fx.mtl"], ["main.scene", "fx.effect"]):
            found = self.findings(*(f"case0/assets/{name}" for name in names), status=1)
            self.assertEqual([(f["rule"], f["file"]) for f in found], [("unbound-local-block", "case0/assets/fx.effect")], names)

    def test_a_comment_in_the_effect_silences_it(self):
        self.case("", effect(vert=WORLD.replace("* p;", "* p; // ccfx-ignore unbound-local-block", 1)))
        self.verify()

    def test_how_a_scene_is_saved_changes_nothing(self):
        path = self.case("unbound-local-block", effect(vert=WORLD)).folder / "assets" / "main.scene"
        message, text = self.verify()[0]["message"], path.read_bytes()
        reordered = [dict(reversed(value.items())) for value in json.loads(text)]
        for saved in (b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"), json.dumps(reordered, separators=(",", ":")).encode()):
            path.write_bytes(saved)
            self.assertEqual(self.verify()[0]["message"], message)

    def test_a_damaged_scene_is_a_warning_and_stops_nothing(self):
        assets = self.case("", effect(vert=vertex("", LOCAL))).folder / "assets"
        text = (assets / "main.scene").read_text()
        damaged = {"cut.scene": text[:200], "merged.prefab": text.replace("  {", "<<<<<<< ours\n  {", 1),
                   "comma.scene": text.replace('"Canvas",', '"Canvas"'), "empty.prefab": ""}
        for name, content in damaged.items():
            (assets / name).write_text(content)
        found = self.findings(status=0)
        self.assertCountEqual([(f["rule"], f["file"].rsplit("/", 1)[1]) for f in found],
                              [("unbound-local-block", "fx.effect"), *(("damaged-file", name) for name in damaged)])
        self.assertEqual([f["line"] for f in found if f["file"].endswith("merged.prefab")], [2])

    def test_a_node_that_is_its_own_parent_ends(self):
        self.case("unbound-local-block", effect(vert=WORLD), node={"_parent": {"__id__": 3}})
        self.verify()

    def test_scenes_outside_a_project_are_left_alone(self):
        game = self.case("", effect())
        shutil.copy(game.folder / "assets" / "main.scene", game.folder / "main.scene")
        self.write("case0/tools/build.ts", "material.setProperty('gone', 1")
        self.assertEqual(sorted(entry["path"] for entry in self.report(status=0)["inputs"]),
                         [f"case0/assets/{name}" for name in ("fx.effect", "fx.mtl", "main.scene")])
        self.assertIn("in a project's assets", self.ccfx("check", "case0/main.scene", status=2).stderr)
