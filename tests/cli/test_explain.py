"""`ccfx explain` shows the registry."""
import json
import re

from support import CcfxTest


class Explain(CcfxTest):
    def explain(self, *arguments):
        return self.ccfx("explain", *arguments, status=0).stdout

    def rules(self, *selectors):
        return json.loads(self.explain(*selectors, "--output-format", "json"))["rules"]

    def test_the_list_has_a_line_for_each_rule(self):
        names = [rule["rule"] for rule in self.rules()]
        self.assertEqual([line.split()[0] for line in self.explain().splitlines()], names)
        self.assertEqual(names, sorted(names))

    def test_a_page_has_the_reason_and_both_examples(self):
        (rule,) = self.rules("endless-loop")
        page = " ".join(self.explain("endless-loop").split())
        self.assertIn("(lint, error)", page)
        parts = [rule["summary"], rule["why"], "Bad:", rule["bad"]["body"], "Good:", rule["good"]["body"]]
        self.assertRegex(page, ".*".join(map(re.escape, parts)))

    def test_a_code_or_a_phase_selects_rules(self):
        self.assertEqual([rule["rule"] for rule in self.rules("efx2205")], ["block-padding"])
        self.assertEqual(self.rules("lint"), [rule for rule in self.rules() if rule["phase"] == "lint"])

    def test_the_index_links_to_every_page(self):
        manual = self.explain("all")
        self.assertEqual(sorted(re.findall(r"^\| \[.*?\]\(#(.*?)\)", manual, re.MULTILINE)),
                         re.findall(r"^## (\S+)$", manual, re.MULTILINE))

    def test_a_wrong_name_gets_the_nearest(self):
        self.assertIn("`block-padding`", self.ccfx("explain", "block-pading", status=2).stderr)
        self.assertIn("lists them", self.ccfx("explain", "EFX9999", status=2).stderr)
