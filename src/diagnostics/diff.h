// Unified diffs, as `git apply` and `patch` read them.
#pragma once

#include "base/file.h"
#include "base/text.h"

// Writes nothing when the texts are equal. Bytes are written as they are, line ends included.
void write_diff(Buffer *out, const char *before_path, const char *after_path, Bytes before, Bytes after);
