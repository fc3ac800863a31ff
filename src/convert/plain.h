// Plain GLSL between versions: by its words where that builds, and otherwise through SPIR-V. Private to this
// folder.
#pragma once

#include "convert/convert.h"

// `file->before` holds the text of `source`.
void convert_plain(const Converter *converter, const Source *source, Converted *file);
