"""`ccfx inspect` states what an effect is made of, and what it costs."""
import json

from support import CcfxTest, effect

EFFECT = effect(
    frag="""#pragma define-meta RADIUS range([1, 4])
#pragma define-meta CHANNEL options([r, g, b])
uniform Params { vec4 spots[2]; vec2 size; float reach; };
uniform sampler2D image;""",
    body="""#if USE_BLUR
  for (int y = -RADIUS; y <= RADIUS; y++)
    for (int x = 0; x < 400; x++) {
      if (float(x) > reach) break;
      color += texture(image, v_uv + vec2(x, y) * size).CHANNEL;
    }
#endif
color *= texture(image, v_uv) * spots[1];""")


class Inspect(CcfxTest):
    def passes(self, text, *flags):
        self.write("a.effect", text)
        return json.loads(self.ccfx("inspect", "a.effect", "--output-format", "json", *flags, status=0).stdout)["passes"]

    def test_macros_and_variants(self):
        (found,) = self.passes(EFFECT)
        self.assertEqual({macro["name"]: macro.get("range") or macro["options"] for macro in found["macros"]},
                         {"RADIUS": [1, 4], "CHANNEL": ["r", "g", "b"], "USE_BLUR": [0, 1]})
        self.assertEqual(found["variants"], 4 * 3 * 2)

    def test_the_layout(self):
        (found,) = self.passes(EFFECT)
        (block,) = found["blocks"]
        self.assertEqual((block["name"], block["binding"], block["size"]), ("Params", 0, 44))
        self.assertEqual([(member["name"], member["offset"], member["size"]) for member in block["members"]],
                         [("spots", 0, 32), ("size", 32, 8), ("reach", 40, 4)])
        self.assertEqual(found["samplers"], [{"name": "image", "type": "sampler2D", "count": 1, "binding": 1}])
        self.assertEqual([(item["name"], item["location"]) for item in found["attributes"] + found["varyings"]],
                         [("a_position", 0), ("a_texCoord", 1), ("v_uv", 0)])

    def test_loops_are_listed_from_the_outside_in(self):
        (found,) = self.passes(EFFECT)
        line = EFFECT[:EFFECT.index("for (int y")].count("\n") + 1
        self.assertEqual([(loop["line"], loop["trips"], loop["mayLeaveEarly"], loop["textureReads"]) for loop in found["loops"]],
                         [(line, 3, False, 1200), (line + 1, 400, True, 400)])
        self.assertEqual(found["textureReads"], 1201)

    def test_pins_choose_the_variant(self):
        (wide,) = self.passes(EFFECT, "-D", "RADIUS=4")
        self.assertEqual((wide["variants"], wide["textureReads"]), (6, 3601))
        (plain,) = self.passes(EFFECT, "-D", "USE_BLUR=0")
        self.assertEqual((plain["loops"], plain["textureReads"]), ([], 1))

    def test_each_pass_has_its_own_embedded_macros(self):
        second = "  - passes:\n    - { vert: vs:vert, frag: fs:frag, embeddedMacros: { USE_BLUR: false } }\n}%"
        found = self.passes(EFFECT.replace("}%", second, 1))
        self.assertEqual([(item["technique"], item["pass"], item["textureReads"]) for item in found], [(0, 0, 1201), (1, 0, 1)])

    def test_the_tables_say_the_same(self):
        self.write("模糊.effect", EFFECT)
        rows = [" ".join(line.split()) for line in self.ccfx("inspect", "模糊.effect", status=0).stdout.splitlines()]
        for row in ("Variants: 24", "Texture reads for each pixel: 1,201", "RADIUS number [1, 4] - no", "size vec2 1 32 8"):
            self.assertIn(row, rows)
        self.assertRegex(rows[-1], r"^模糊.effect \d+ frag 400 yes 400$")

    def test_an_effect_that_does_not_import_gets_its_findings(self):
        self.write("a.effect", effect(frag="uniform float loose;"))
        done = self.ccfx("inspect", "a.effect", status=1)
        self.assertIn("EFX2201", done.stdout + done.stderr)

    def test_it_needs_one_file(self):
        self.assertIn("missing.effect", self.ccfx("inspect", "missing.effect", status=2).stderr)
        self.ccfx("inspect", status=2)
