// Effects, chunks and cocos2d-x shaders, to today's Creator. Private to this folder.
#pragma once

#include "convert/convert.h"

// `file->before` holds the text of `source`.
void convert_to_creator(const Converter *converter, const Source *source, Converted *file);
// Reads a file to convert. Returns NULL, with a refusal among the findings, for one that is not sound text.
const Source *read_convertible(Converted *file, const char *path);
