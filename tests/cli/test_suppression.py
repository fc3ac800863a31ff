"""`ccfx-ignore` comments silence what they name, where they stand, and nothing else."""
from support import CcfxTest, effect

IDLE_LOOP = "for (int i = 0; i < 0; i++) color *= 0.5;"
IN_A_CHUNK = f"vec4 dim(vec4 color) {{\n  {IDLE_LOOP}\n  return color;\n}}\n"


class Suppression(CcfxTest):
    def rules(self, *flags, line_end="\n", **parts):
        self.write("a.effect", effect(**parts).replace("\n", line_end))
        return [found["rule"] for found in self.findings("a.effect", *flags)]

    def test_the_ways_to_write_one(self):
        for body in ("{} //ccfx-ignore", "{} // ccfx-ignore lint", "{} // ccfx-ignore: zero-divisor, loop-never-runs",
                     "{} // ccfx-ignore[loop-never-runs] -- 暂时关闭", "/* ccfx-ignore */ {}",
                     "// ccfx-ignore loop-never-runs\n\n// until the art is done\n{}",
                     "/* ccfx-ignore loop-never-runs */\n/* ccfx-ignore zero-divisor */\n{}",
                     "{}\n// ccfx-ignore-file loop-never-runs"):
            for line_end in ("\n", "\r\n"):
                with self.subTest(body=body, line_end=line_end):
                    self.assertEqual(self.rules(body=body.format(IDLE_LOOP), line_end=line_end), [])

    def test_what_silences_nothing(self):
        for body in ("{} // ccfx-ignore zero-divisor", "{} // ccfx-ignore compile", "{}\n// ccfx-ignore", "{} // see ccfx-ignore",
                     "{} // ccfx-ignored", "// ccfx-ignore\ncolor *= 2.0;\n{}", "color *= 2.0; // ccfx-ignore\n{}",
                     "/* ccfx-ignore */ color *= 2.0;\n{}"):
            with self.subTest(body):
                self.assertEqual(self.rules(body=body.format(IDLE_LOOP)), ["loop-never-runs"])

    def test_in_yaml(self):
        self.assertEqual(self.rules(manifest="# ccfx-ignore unknown-key\ncolour: red\nshade: dark # ccfx-ignore"), [])

    def test_by_efx_code(self):
        self.assertEqual(self.rules(frag="uniform float loose; // ccfx-ignore EFX2201"), [])

    def test_a_named_rule_is_silenced_at_a_note_too(self):
        parts = {"manifest": "properties:\n  size: { value: 0 }", "frag": "uniform Params { float size; };"}
        self.assertEqual(self.rules(body="color /= size; // ccfx-ignore zero-divisor", **parts), [])
        self.assertEqual(self.rules(body="color /= size; // ccfx-ignore", **parts), ["zero-divisor"])

    def test_a_chunk_is_covered_by_its_own_comments_and_by_the_effects(self):
        parts = {"frag": "#include <dim>", "body": "color = dim(color);"}
        self.write("dim.chunk", IN_A_CHUNK)
        self.assertEqual(self.rules(**parts), ["loop-never-runs"])
        self.assertEqual(self.rules(manifest="# ccfx-ignore-file loop-never-runs", **parts), [])
        self.write("dim.chunk", IN_A_CHUNK.replace("0.5;", "0.5; // ccfx-ignore"))
        self.assertEqual(self.rules(**parts), [])

    def test_a_wrong_name_is_reported_once(self):
        self.assertEqual(self.rules(body=f"{IDLE_LOOP} // ccfx-ignore loop-never-runs because I say"), ["invalid-suppression"])

    def test_unused_names_are_reported_on_request(self):
        body = f"{IDLE_LOOP} // ccfx-ignore loop-never-runs zero-divisor"
        self.assertEqual(self.rules(body=body), [])
        (found,) = self.findings("a.effect", "--extend-select", "unused-suppression", status=0)
        self.assertIn("`zero-divisor`", found["message"])

    def test_a_rule_that_is_not_selected_still_uses_its_comment(self):
        self.assertEqual(self.rules("--select", "unused-suppression", body=f"{IDLE_LOOP} // ccfx-ignore"), [])
