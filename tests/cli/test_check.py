"""`ccfx check`: modes, targets, severity, exit status, and results that nothing incidental changes."""
import random
import re
import shutil

from support import EXAMPLES, ROOT, CcfxTest, effect

BROKEN_BLUR = EXAMPLES / "broken" / "blur.effect"
OPTIONAL = effect(body="#if USE_GLOW\n  float glow = 0.5;\n#endif\ncolor += glow;")


def brief(findings):
    return [(f["rule"], f["severity"], f["targets"], f["macros"]) for f in findings]


class Verdicts(CcfxTest):
    def test_the_broken_blur_fails_only_where_texture2d_is_gone(self):
        errors = [f for f in self.findings(BROKEN_BLUR, status=1) if f["severity"] == "error"]
        self.assertEqual(brief(errors), [("legacy-texture-call", "error", ["webgl2", "gles3"], {})])
        line = BROKEN_BLUR.read_text().splitlines()[errors[0]["line"] - 1]
        self.assertEqual(line[errors[0]["column"] - 1:errors[0]["endColumn"] - 1], "texture2D")
        self.ccfx("check", "--target", "webgl1", BROKEN_BLUR, status=0)
        self.ccfx("check", self.write("mended.effect", BROKEN_BLUR.read_text().replace("texture2D(", "texture(")), status=0)

    def test_a_fault_under_an_unticked_box_is_a_warning_until_it_is_selected(self):
        self.write("a.effect", OPTIONAL)
        self.assertEqual(brief(self.findings("--target", "gles2", status=0)), [("undeclared-name", "warning", ["gles2"], {"USE_GLOW": 0})])
        self.ccfx("check", "--deny-warnings", status=1)
        self.assertEqual(self.findings("-D", "USE_GLOW", status=0), [])
        self.assertEqual(self.findings("--variants", "import", status=0), [])
        self.assertEqual([f["severity"] for f in self.findings("--variants", "one", status=1)], ["error"])
        self.assertEqual([f["severity"] for f in self.findings("-D", "USE_GLOW=0", status=1)], ["error"])

    def test_what_the_importers_compile_meets_is_an_import_fault_on_any_target(self):
        self.write("a.effect", effect(body="#if USE_GLOW\n  color *= 2;\n#endif"))
        for flags in ([], ["--variants", "import"], ["--target", "vulkan"]):
            (finding,) = self.findings(*flags, status=1)
            self.assertEqual((finding["phase"], finding["efx"]), ("import", "EFX2406"))

    def test_coverage_is_exhaustive_only_when_it_is(self):
        for count in (3, 30):
            self.write(f"{count}.effect", effect(body="".join(f"#if USE_{i}\n  color.r += {i}.0;\n#endif\n" for i in range(count))))
        self.write("range.effect", effect(frag="#pragma define-meta N range([0, 9999])", body="color.r = float(N);"))
        inputs = {entry["path"]: entry for entry in self.report(status=0)["inputs"]}
        self.assertEqual((inputs["3.effect"]["variants"], inputs["3.effect"]["coverage"]), (8, "exhaustive"))
        self.assertEqual(inputs["30.effect"]["coverage"], "sampled")
        self.assertEqual(inputs["range.effect"]["coverage"], "sampled")
        self.assertEqual(self.report("--variants", "import", "3.effect")["inputs"][0]["coverage"], "sampled")

    def test_rules_are_chosen_by_name_code_or_phase(self):
        self.write("a.effect", effect(frag="uniform float loose;\nuniform sampler2D mask;", body="color = texture2D(mask, v_uv) * loose;"))
        def rules(*flags):
            return [f["rule"] for f in self.findings(*flags)]
        self.assertEqual(rules("--select", "EFX2201"), ["loose-uniform"])
        self.assertEqual(rules("--select", "compile"), ["legacy-texture-call"])
        self.assertEqual(rules("--ignore", "loose-uniform,lint"), ["legacy-texture-call"])
        self.assertIn("loose-unifrom", self.ccfx("check", "--select", "loose-unifrom", status=2).stderr)

    def test_a_chunk_with_no_stand_in_is_neither_passed_nor_blamed(self):
        self.write("a.effect", effect(vert="#include <legacy/input-standard>"))
        report = self.report(status=2)
        self.assertEqual(report["diagnostics"], [])
        self.assertIn("--engine", str(report["unchecked"]))
        self.write("engine/editor/assets/chunks/legacy/input-standard.chunk", "in vec3 a_normal;\n")
        self.ccfx("check", "--engine", "engine", "a.effect", status=0)

    def test_a_missing_file_does_not_stop_the_others(self):
        self.write("b.effect", OPTIONAL)
        self.assertEqual([f["input"] for f in self.findings("a.effect", "b.effect", status=2)], ["b.effect"])

    def test_a_plain_pair_links_whichever_file_is_named(self):
        self.write("a.vert", "void main() { gl_Position = vec4(0.0); }")
        self.write("a.frag", "precision lowp float;\nvarying vec4 tint;\nvoid main() { gl_FragColor = tint; }")
        for names in (["a.vert"], ["a.frag"], ["a.vert", "a.frag"]):
            self.assertEqual([(f["rule"], f["file"]) for f in self.findings(*names, status=1)], [("missing-varying", "a.frag")])


def add_comments(text, rng):
    """Only where code ends a line, outside the manifest and away from continued lines."""
    manifest, marker, programs = text.partition("CCProgram")
    def comment(_):
        return rng.choice([";", "; // 注释 #if {", "; /* 块 } */"])
    return manifest + marker + re.sub(r";$", comment, programs, flags=re.M)


class Invariance(CcfxTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests" / "fixtures", self.folder, dirs_exist_ok=True)
        self.files = sorted(p.relative_to(self.folder) for p in self.folder.rglob("*") if p.suffix in (".effect", ".vert", ".frag", ".fsh"))

    def verdicts(self, *arguments):
        keys = ("input", "file", "line", "column", "rule", "severity", "message", "targets", "macros")
        return sorted(str([f[key] for key in keys]) for f in self.findings(*arguments, status=1))

    def test_threads_change_no_byte_of_the_report(self):
        reports = {self.ccfx("check", "--target", "all", "-j", threads, status=1).stdout for threads in (1, 2, 7)}
        self.assertEqual(len(reports), 1)

    def test_neither_order_nor_company_changes_a_verdict(self):
        together = self.verdicts("-j", "1", *self.files)
        self.assertEqual(self.verdicts("-j", "1", *random.Random(1).sample(self.files, len(self.files))), together)
        effects = [path for path in self.files if path.suffix == ".effect"]
        alone = [(f["input"], f["line"], f["message"]) for path in effects for f in self.findings(path)]
        self.assertEqual(sorted(alone), sorted((f["input"], f["line"], f["message"]) for f in self.findings(*effects)))

    def test_comments_line_ends_and_a_bom_change_no_verdict(self):
        clean = self.verdicts(*self.files)
        originals = {path: (self.folder / path).read_text(encoding="utf-8") for path in self.files}
        for seed, encoding in enumerate(("utf-8-sig", "gb18030")):
            rng = random.Random(seed)
            for path, text in originals.items():
                if text.isascii():
                    self.write(path, add_comments(text, rng).replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.verdicts(*self.files), clean)


class Complexity(CcfxTest):
    def test_the_last_size_that_chromium_takes(self):
        """The sizes were measured in Chromium 156."""
        def calls(count):
            return "float f0() { return u; }" + "".join(f"float f{i + 1}() {{ return f{i}(); }}" for i in range(count))
        shapes = {
            251: lambda n: "void main() { gl_FragColor = vec4(u" + " + u" * n + "); }",
            249: lambda n: "void main() { if (u > 0.0) { float x = u" + " + u" * n + "; } }",
            125: lambda n: "void main() { " + "if (u > 0.0) gl_FragColor = vec4(u); else " * n + "; }",
            254: lambda n: calls(n) + f"void main() {{ gl_FragColor = vec4(f{n}()); }}",
            255: lambda n: "void f(" + ", ".join(f"int a{i}" for i in range(n)) + ") {} void main() {}",
        }
        for last, shape in shapes.items():
            for size, expected in ((last, []), (last + 1, [("too-complex", "error", ["webgl1", "webgl2"], {})])):
                path = self.write("a.frag", "precision highp float; uniform float u;" + shape(size))
                self.assertEqual(brief(self.findings("--select", "compile", path)), expected, size)
