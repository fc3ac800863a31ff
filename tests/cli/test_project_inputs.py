"""Which files `ccfx check` takes, and standard input."""
from project_support import BROKEN, CLEAN, LEGACY, ProjectTest
from support import effect


class Walks(ProjectTest):
    def test_generated_folders_are_skipped_but_not_assets_of_the_same_name(self):
        for folder in ("library", "temp", "build", "node_modules/x", "assets/node_modules", ".hidden"):
            self.write(f"{folder}/a.effect", BROKEN)
        self.write("assets/temp/a.effect", CLEAN)
        self.assertEqual(self.checked(status=0), ["assets/temp/a.effect"])
        self.assertEqual(self.checked("library", status=1), ["library/a.effect"])

    def test_what_git_ignores_is_skipped(self):
        for name in ("草稿/a", "b.draft", "keep.draft", "tracked.draft", "c"):
            self.write(f"game/assets/{name}.effect", CLEAN)
        self.write("game/.gitignore", "草稿/\r\n*.draft.effect\r\n!keep.draft.effect\r\n")
        self.git("init", folder="game")
        self.git("add", "--force", "assets/tracked.draft.effect", folder="game")
        kept = [f"game/assets/{name}.effect" for name in ("c", "keep.draft", "tracked.draft")]
        for start in (".", "game", "game/assets"):
            self.assertEqual(self.checked(start), kept)
        for named in ("game/assets/草稿", "game/assets/草稿/a.effect"):
            self.assertEqual(self.checked(named), ["game/assets/草稿/a.effect"])

    def test_exclude_patterns(self):
        names = ["assets/a.effect", "assets/fx/a.effect", "assets/fx/old/b.effect", "old/c.effect"]
        for name in names:
            self.write(name, CLEAN)
        for pattern, kept in {"old": [0, 1], "/old/": [0, 1, 2], "./assets/fx": [0, 3], "a.*": [2, 3], "assets/*.effect": [1, 2, 3],
                              "assets/**/a.effect": [2, 3], "**/old/**": [0, 1], "fx/old": [0, 1, 2, 3]}.items():
            with self.subTest(pattern):
                self.write("ccfx.yaml", f"version: 1\nexclude: ['{pattern}', '.*']\n")
                self.assertEqual(self.checked(), [names[index] for index in kept])

    def test_a_named_path_is_excluded_only_by_force(self):
        self.write("ccfx.yaml", "version: 1\nexclude: [vendor]\n")
        self.write("vendor/a.effect", BROKEN)
        for named in ("vendor/a.effect", "vendor"):
            self.ccfx("check", named, status=1)
            self.assertEqual(self.checked("--force-exclude", named, status=0), [])

    def test_a_chunk_brings_in_its_effects_unless_they_are_excluded(self):
        self.write("assets/gain.chunk", "const float GAIN = 2.0;\n")
        self.write("assets/vendor/a.effect", effect(frag="#include <../gain>", body="color *= GAIN * missing;"))
        self.assertEqual({found["file"] for found in self.findings("assets/gain.chunk", status=1)}, {"assets/vendor/a.effect"})
        self.write("ccfx.yaml", "version: 1\nexclude: [vendor]\n")
        self.ccfx("check", status=0)


class StandardInput(ProjectTest):
    def test_it_stands_for_the_named_file(self):
        self.write("assets/模 糊.effect", CLEAN)
        for operands in ([], ["-"]):
            done = self.ccfx("check", "--stdin-filename", "assets/模 糊.effect", *operands, input=BROKEN, status=1)
            self.assertIn("--> assets/模 糊.effect:", done.stdout)

    def test_it_has_that_place_s_chunks_and_settings(self):
        self.write("assets/gain.chunk", "const float GAIN = 2.0;\n")
        self.write("assets/ccfx.yaml", "version: 1\ntargets: [gles3]\n")
        done = self.ccfx("check", "--stdin-filename", "assets/new.effect", status=0,
                         input=effect(frag="#include <./gain>", body="color *= GAIN;"))
        self.assertIn("1 file for gles3 ", done.stdout)

    def test_fix_is_a_filter(self):
        saved = self.write("a.effect", LEGACY)
        fixed = LEGACY.replace("texture2D(", "texture(")
        for text in (LEGACY, fixed):
            self.assertEqual(self.ccfx("check", "--fix", "--stdin-filename", "a.effect", input=text, status=0).stdout, fixed)
        self.assertEqual(saved.read_text(), LEGACY)

    def test_misuse(self):
        self.assertIn("other paths", self.ccfx("check", "-", "a.effect", input="", status=2).stderr)
        self.assertIn("a.txt", self.ccfx("check", "--stdin-filename", "a.txt", input="", status=2).stderr)
        self.assertIn("limit", self.ccfx("check", "-", input=" " * (5 << 20), status=2).stderr)
