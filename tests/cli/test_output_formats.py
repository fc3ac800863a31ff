"""Each output format, read back as its specification says that a consumer would."""
import json
import re
import unicodedata
from urllib.parse import unquote, urljoin
from xml.etree import ElementTree

from project_support import CLEAN, FRAGILE, LEGACY, ProjectTest
from support import effect

NAME = "assets/模糊 <a>&\"b\",%0A:c.effect"


def parse_workflow_command(line):
    command, properties, message = re.fullmatch(r"::(\w+) (.*?)::(.*)", line).groups()
    pairs = (pair.split("=", 1) for pair in properties.split(","))
    return command, {key: unquote(value) for key, value in pairs}, unquote(message)


class Formats(ProjectTest):
    def setUp(self):
        super().setUp()
        self.text = LEGACY.replace("color = texture2D", "/* 😀 ]]> */ color = texture2D")
        self.write(NAME, self.text)
        self.write("assets/clean.effect", CLEAN)
        self.write("assets/fragile.effect", FRAGILE)
        self.operands = [NAME, "assets/clean.effect", "assets/fragile.effect", "gone.effect", "--select", "compile"]
        self.fault, self.warning = self.findings(*self.operands, status=2)

    def output(self, name, *more):
        return self.ccfx("check", "--output-format", name, *self.operands, *more, status=2).stdout

    def test_concise(self):
        first, second = self.output("concise").splitlines()
        self.assertEqual(first, f"{NAME}:{self.fault['line']}:{self.fault['column']}: error[legacy-texture-call]: "
                                f"{self.fault['message']} (fails on webgl2, gles3)")
        self.assertRegex(second, r"warning\[undeclared-name\].*when USE_TINT=0\)$")

    def test_github(self):
        fault, warning, unchecked = map(parse_workflow_command, self.output("github").splitlines())
        self.assertEqual((fault[0], warning[0], unchecked[0]), ("error", "warning", "error"))
        self.assertEqual(fault[1], {"title": "ccfx (legacy-texture-call)", "file": NAME, "line": str(self.fault["line"]),
                                    "endLine": str(self.fault["endLine"]), "col": str(self.fault["column"]),
                                    "endColumn": str(self.fault["endColumn"])})
        self.assertTrue(fault[2].startswith(NAME) and fault[2].endswith(f"\nhelp: {self.fault['help']}"), fault[2])
        self.assertEqual(unchecked[1]["file"], "gone.effect")

    def test_gitlab(self):
        issues = json.loads(self.output("gitlab"))
        self.assertEqual([(issue["check_name"], issue["severity"], issue["location"]["path"], issue["location"]["lines"]["begin"])
                          for issue in issues],
                         [("legacy-texture-call", "major", NAME, self.fault["line"]),
                          ("undeclared-name", "minor", "assets/fragile.effect", self.warning["line"]),
                          ("unchecked", "blocker", "gone.effect", 1)])
        self.assertIn(self.fault["message"], issues[0]["description"])

    def test_fingerprints_are_unique_and_survive_moved_lines(self):
        before = json.loads(self.output("gitlab"))[0]["fingerprint"]
        self.write(NAME, "\n\n" + re.sub(r"(?m)^.*texture2D.*\n", r"\g<0>\g<0>", self.text))
        after = [issue["fingerprint"] for issue in json.loads(self.output("gitlab"))]
        self.assertEqual((after[0], len(set(after))), (before, 4))

    def test_paths_start_at_the_checkout(self):
        self.env.update(GITHUB_WORKSPACE=str(self.folder), CI_PROJECT_DIR=str(self.folder))
        for name in ("github", "gitlab", "sarif"):
            done = self.ccfx("check", "--output-format", name, "fragile.effect", cwd=self.folder / "assets", status=0)
            self.assertRegex(done.stdout, '[="]assets/fragile.effect')

    def test_junit(self):
        suite = ElementTree.fromstring(self.output("junit")).find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")], ["4", "1", "1"])
        self.assertEqual([(case.get("name"), [child.tag for child in case]) for case in suite],
                         [(NAME, ["failure"]), ("assets/clean.effect", []), ("assets/fragile.effect", ["system-out"]),
                          ("gone.effect", ["error"])])
        self.assertIn("/* 😀 ]]> */", suite.find("testcase/failure").text)
        self.assertEqual(ElementTree.fromstring(self.output("junit", "--deny-warnings")).get("failures"), "2")

    def test_sarif(self):
        log = json.loads(self.output("sarif"))
        (run,) = log["runs"]
        self.assertEqual((log["version"], run["columnKind"]), ("2.1.0", "unicodeCodePoints"))
        self.assertFalse(run["invocations"][0]["executionSuccessful"])
        self.assertEqual([result["level"] for result in run["results"]], ["error", "warning"])
        for result in run["results"]:
            rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
            self.assertEqual(rule["id"], result["ruleId"])
            self.assertTrue(rule["help"]["text"] and "Good" in rule["help"]["markdown"])

        (change,) = run["results"][0]["fixes"][0]["artifactChanges"]
        artifact = change["artifactLocation"]
        self.assertRegex(artifact["uri"], r"^([A-Za-z0-9/._~-]|%[0-9A-F]{2})+$")
        self.assertEqual(unquote(urljoin(run["originalUriBaseIds"][artifact["uriBaseId"]]["uri"], artifact["uri"])),
                         f"file://{self.folder}/{NAME}")
        (replacement,) = change["replacements"]
        region = replacement["deletedRegion"]
        line = self.text.splitlines()[region["startLine"] - 1]
        self.assertEqual((line[region["startColumn"] - 1:region["endColumn"] - 1], replacement["insertedContent"]["text"]),
                         ("texture2D", "texture"))

    def test_a_chunk_s_fault_is_reported_once(self):
        self.write("two/bad.chunk", "float bad() { return missing; }\n")
        for name in "ab":
            self.write(f"two/{name}.effect", effect(frag="#include <./bad>", body="color *= bad();"))
        self.assertEqual(self.ccfx("check", "two", "--output-format", "concise", status=1).stdout.count("error["), 1)

    def test_no_control_character_gets_out(self):
        name = "\x1b[2J\x9b\x7f\uffff\n::error::\udcff.effect"
        self.write(name, LEGACY.replace("color = texture2D", "/* \x1b[31m\x07\x9b\ufffe */ color = texture2D"))
        parsers = {"json": json.loads, "sarif": json.loads, "gitlab": json.loads, "junit": ElementTree.fromstring}
        for form in ("text", "concise", "github", *parsers):
            with self.subTest(form):
                done = self.ccfx("check", "--output-format", form, name, f"gone{name}", status=2)
                printed = done.stdout + done.stderr
                self.assertEqual({c for c in printed if unicodedata.category(c) in ("Cc", "Cs")}, {"\n"})
                self.assertNotIn("\n::error::", printed)
                parsers.get(form, str)(done.stdout)

    def test_an_output_file(self):
        self.assertEqual(self.output("gitlab", "-o", "out/report.json"), "")
        self.assertEqual((self.folder / "out" / "report.json").read_text(encoding="utf-8"), self.output("gitlab"))
        self.assertIn("cannot", self.ccfx("check", "assets/clean.effect", "-o", "assets/clean.effect/x", status=2).stderr)
