"""The help, the man page, completion and the manual all cover every command."""
import re

from project_support import ProjectTest
from support import ROOT


class Manual(ProjectTest):
    def setUp(self):
        super().setUp()
        listing = self.ccfx("--help", status=0).stdout.split("Commands:\n")[1].split("\n\n")[0]
        self.helps = {line.split()[0]: self.ccfx(line.split()[0], "--help", status=0).stdout for line in listing.splitlines()}
        self.flags = {command: re.findall(r"(?m)^  (?:-\w,|   ) (--[\w-]+)", text) for command, text in self.helps.items()}

    def test_every_command_has_examples_that_use_its_own_flags(self):
        for command, text in self.helps.items():
            examples = text.split("Examples:\n")[1]
            self.assertIn(f"ccfx {command}", examples)
            self.assertLessEqual(set(re.findall(r"--[\w-]+", examples)), set(self.flags[command]))

    def test_the_man_page(self):
        page = self.ccfx("generate", "man", status=0).stdout
        done = self.run_program("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", input=page)
        self.assertEqual(done.stderr, "")
        for command, flags in self.flags.items():
            for word in (f"ccfx {command}", *flags):
                self.assertIn(word, done.stdout)

    def test_bash_completion(self):
        self.ccfx("generate", "bash", "-o", "ccfx.bash", status=0)

        def complete(*words):
            script = '. ./ccfx.bash; COMP_WORDS=(ccfx "$@"); COMP_CWORD=$#; _ccfx; echo "${COMPREPLY[@]}"'
            return self.run_program("bash", "-c", script, "bash", *words).stdout.split()
        self.assertEqual(complete("ch"), ["check"])
        self.assertEqual(complete("check", "--target", "web"), ["webgl1", "webgl2"])
        self.assertEqual(complete("engine", ""), ["list", "install"])
        self.assertEqual(complete("check", "assets/"), [])
        for command, flags in self.flags.items():
            self.assertEqual(complete(command, "--"), flags)

    def test_zsh_completion(self):
        self.ccfx("generate", "zsh", "-o", "_ccfx", status=0)
        script = '_arguments() { print -rl -- "$@" }; words=(ccfx $1 ""); CURRENT=3; . ./_ccfx'
        for command, flags in self.flags.items():
            specifications = self.run_program("zsh", "-f", "-c", script, "zsh", command).stdout
            self.assertEqual(re.findall(r"(?m)^\*?(--[\w-]+)=?\[(?:\\.|[^]\\])+\](?:$|:)", specifications), flags)

    def test_the_manual_names_every_command_and_every_flag_of_check(self):
        manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
        for word in (*(f"ccfx {command}" for command in self.helps), *self.flags["check"]):
            self.assertIn(word, manual)

    def test_both_readmes_give_the_same_commands(self):
        english, chinese = ([line.split("#")[0].strip() for block in re.findall(r"```sh\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.S)
                             for line in block.splitlines()] for name in ("README.md", "README.zh-CN.md"))
        self.assertIn("scripts/demo", english)
        self.assertEqual(english, chinese)
