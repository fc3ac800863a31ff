// What `render` and `blur` do with their results. A function that returns false has told the user why.
#pragma once

#include "cli/scene_options.h"

bool write_png(Arena *arena, const char *path, const Image *image);
// Sorted, with duplicates and follow-on errors dropped.
Diagnostics merged_findings(const Diagnostics *found, TargetSet targets);
// The status that findings amount to, with --deny-warnings.
ExitStatus findings_status(const Diagnostics *findings);
