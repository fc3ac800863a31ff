// Comments that silence findings: `ccfx-ignore [RULES]` for its own line or, alone on a line, for the next;
// and `ccfx-ignore-file [RULES]`. They follow `//`, `/*` or `#`, and `--` starts a reason.
#pragma once

#include "diagnostics/diagnostic.h"

// Drops what the comments in the findings' files silence. One that names a rule also works at a note's place.
// A file-wide comment in `input` also covers its chunks. Reports those comments of `input` that name no rule,
// or silence nothing.
void apply_suppressions(const Source *input, TargetSet asked, Diagnostics *findings);
