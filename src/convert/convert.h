// Rewrites shaders for another Creator or GLSL version, in memory, and checks the result.
#pragma once

#include "check/check.h"
#include "rules/old_dialect.h"

typedef struct {
    const char *name;
    int version; // of GLSL; for Creator, the minor number
    bool is_creator, is_es;
} Format;

extern const char format_names[];
// The format at that position in `format_names`.
const Format *format_at(size_t index);

typedef struct {
    Arena *arena; // holds the results, and must outlive the session
    Session *session;
    CheckSettings settings; // only the engine and the pins are read
    const Format *to;
    bool from_is_given;
    Era from;
    // Set while a folder is converted: its effects and chunks replace those on disk for one another.
    bool is_folder;
    Era folder_era; // that of its oldest effect
} Converter;

typedef struct {
    // Set by the caller.
    const char *path;
    const char *destination; // where its includes must be found from; NULL for beside the input
    // Set by the conversion.
    Bytes before, after; // `after.data` is NULL when there is nothing worth writing
    const char *from;    // what it was written for
    // The errors that remain, and as warnings what a person has to do. With a `refusal`, nothing is known.
    Diagnostics findings;
} Converted;

// Why that kind of file cannot become that format, or NULL.
const char *conversion_obstacle(const char *path, const Format *to);
// The path with the extension that the result has.
const char *converted_path(Arena *arena, const char *path, const Format *to);
void convert_file(const Converter *converter, Converted *file);
// The files of a folder that can be converted, chunks first. Sets the converter's view of the folder.
const char *convert_list_folder(Converter *converter, const char *folder, Strings *paths);
