// Many pictures with their names: every material of a folder, or the pictures of a contact sheet.
#pragma once

#include "image/sheet.h"
#include "render/task/task.h"

typedef struct {
    SheetCell cell;       // its picture has no pixels when nothing was drawn
    const char *findings; // as text; "" when there are none
} GalleryItem;

// Start one as `Gallery gallery = {.arena = arena}`.
typedef struct {
    Arena *arena;
    VEC(GalleryItem) items;
} Gallery;

// Copies a task's first picture and its findings, under `name`.
void gallery_add(Gallery *gallery, const char *name, const Task *task);
// Copies each picture of a contact sheet, under its label.
void gallery_add_sheet(Gallery *gallery, const Task *task);
char *gallery_page(const Gallery *gallery, const char *title);
// Returns false when the sheet would pass the limit on an image's size.
bool gallery_sheet(const Gallery *gallery, Image *sheet);

// All that a task found, and any refusal, as plain text.
char *task_findings_text(Arena *arena, const Task *task);
