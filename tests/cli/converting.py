"""What the tests of `convert` share: a way to run it, and effects as Creator 2 wrote them."""
import re
import textwrap

import numpy as np

from pictures import PictureTest, lopsided

GL_TARGETS = ("webgl1", "webgl2", "gles2", "gles3")
PICTURE = lopsided(24, 16)

CREATOR2_VERTEX = """\
#include <cc-global>
#include <cc-local>
in vec3 a_position;
in vec2 a_uv0;
out vec2 v_uv;
void main () {
  mat4 toClip = cc_matViewProj;
  #if CC_USE_MODEL
    toClip *= cc_matWorld;
  #endif
  v_uv = a_uv0;
  gl_Position = toClip * vec4(a_position, 1.0);
}"""


def creator2(body="gl_FragColor = texture2D(texture, v_uv);", *, frag="", manifest="", vert=CREATOR2_VERTEX):
    """A sprite effect of Creator 2 with the given statements in `main`, declarations and pass keys."""
    fragment = f"in vec2 v_uv;\nuniform sampler2D texture;\n{frag}\nvoid main () {{\n{textwrap.indent(body, '  ')}\n}}"
    programs = "".join(f"CCProgram {name} %{{\n  precision highp float;\n{textwrap.indent(text, '  ')}\n}}%\n"
                       for name, text in (("vs", vert), ("fs", fragment)))
    return "CCEffect %{\n  techniques:\n  - passes:\n    - vert: vs\n      frag: fs\n" + textwrap.indent(manifest, "      ") + "\n}%\n" + programs


class ConvertTest(PictureTest):
    def convert(self, source, *arguments, name="old.effect", to="creator3.8", status=0):
        """The converted text. A clean one must come back clean and unchanged from a second conversion."""
        self.write(name, source)
        self.result = self.folder / ("new.effect" if to.startswith("creator") else "new" + name[name.index("."):])
        self.result.unlink(missing_ok=True)
        self.said = self.ccfx("convert", name, "--to", to, "-o", self.result.name, *arguments, status=status).stderr
        if not self.result.exists():
            return None
        text = self.result.read_bytes().decode(errors="surrogateescape")
        if status == 0:
            engine = arguments[arguments.index("--engine"):][:2] if "--engine" in arguments else ()
            again = self.ccfx("convert", self.result.name, "--to", to, "--diff", *engine, status=0)
            self.assertEqual(again.stdout, "")
            self.assertIn("unchanged", again.stderr)
        return text

    def assert_task(self, words, line_holds, kind="warning"):
        """The last conversion reported something with those words, at a line with that text."""
        found = re.search(rf"^{kind}\[.*{re.escape(words)}.*\n *--> (.*):(\d+):\d+$", self.said, re.M)
        self.assertTrue(found, self.said)
        self.assertIn(line_holds, (self.folder / found[1]).read_text().splitlines()[int(found[2]) - 1])

    def assert_draws(self, expected, *arguments, targets=("webgl1", "webgl2")):
        """The last result, on a sprite with PICTURE, draws `expected` clamped to bytes."""
        for target in targets:
            self.ccfx("render", self.result, "--texture", self.save("in.png", PICTURE), "--target", target,
                      "-o", "out.png", *arguments, status=0)
            self.assert_close(self.load("out.png"), np.broadcast_to(np.clip(expected, 0, 255), PICTURE.shape))

    def assert_holds(self, text, *pieces):
        for piece in pieces:
            self.assertIn(piece, text)
