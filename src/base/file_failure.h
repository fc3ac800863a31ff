// What the files that implement file.h share. Private to this folder.
#pragma once

#include "base/file.h"

// "cannot ACTION PATH: CAUSE", with the cause taken from errno.
const char *file_failure(Arena *arena, const char *action, const char *path);
