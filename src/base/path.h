// Paths as text, with `/` between their parts. Only path_absolute and path_shown ask the system anything.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

// Joins and normalises: no `.` parts, no doubled `/`, and `..` only at the start. An absolute `path`
// ignores `folder`.
char *path_join(Arena *arena, const char *folder, const char *path);
char *path_absolute(Arena *arena, const char *path);
// The folder that holds `path`.
char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);
// The last `.` of the name and what follows, or "".
const char *path_extension(const char *path);
// Whether it has one of the space-separated `extensions`, in either letter case.
bool path_has_extension(const char *path, const char *extensions);
char *path_without_extension(Arena *arena, const char *path);
// The way from `folder` to `path`.
char *path_relative(Arena *arena, const char *folder, const char *path);
// Relative when `path` is under the current folder, otherwise absolute.
char *path_shown(Arena *arena, const char *path);
