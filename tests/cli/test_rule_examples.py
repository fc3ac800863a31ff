"""Every rule's page is true: its bad example shows the fault, and its good one is clean."""
import json
import re

from support import ROOT, CcfxTest, effect

UUID = "0a1b2c3d-0000-4000-8000-000000000001"


class RuleExamples(CcfxTest):
    def write_example(self, folder, example):
        text = example.get("file") or effect(manifest=example.get("pass", ""), **{
            part: example.get(part, "") for part in ("vert", "frag", "body")})
        path = self.write(f"{folder}/assets/example{example.get('extension', '.effect')}", text)
        if "material" not in example:
            return path
        self.write(f"{folder}/assets/example.effect.meta", json.dumps({"uuid": UUID}))
        material = {"__type__": "cc.Material", "_effectAsset": {"__uuid__": UUID}, **json.loads("{%s}" % example["material"])}
        return self.write(f"{folder}/assets/example.mtl", json.dumps(material, indent=2))

    def rules_raised(self, command, path, flags):
        """For a rule that another command than `check` raises."""
        done = self.ccfx(command, path, *flags)
        return re.findall(r"(?:error|warning)\[([a-z0-9-]+)\]", done.stdout + done.stderr)

    def test_examples(self):
        rules = json.loads(self.ccfx("explain", "--output-format", "json", status=0).stdout)["rules"]
        self.assertEqual(len(rules), len({rule["rule"] for rule in rules}))
        for rule in rules:
            name = rule["rule"]
            with self.subTest(name):
                self.assertTrue(rule["summary"] and rule["why"] and rule["bad"] and rule["good"])
                bad = self.write_example(f"{name}/bad", rule["bad"])
                good = self.write_example(f"{name}/good", rule["good"])
                if not (rule["flags"] or "-").startswith("-"):
                    command, *flags = rule["flags"].split()
                    self.assertIn(name, self.rules_raised(command, bad, flags))
                    self.assertNotIn(name, self.rules_raised(command, good, flags))
                    continue
                found = self.findings(bad, good, "--extend-select", name, *(rule["flags"] or "").split())
                self.assertIn(name, [f["rule"] for f in found if f["input"] == str(bad)])
                self.assertEqual([f["message"] for f in found if f["input"] == str(good)], [])

    def test_the_manual_has_every_page(self):
        pages = self.ccfx("explain", "all", status=0).stdout
        manual = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
        self.assertTrue(pages.rstrip() in manual, "docs/rules.md is out of date; run scripts/update-rules-page")
