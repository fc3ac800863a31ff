// Says whether pictures match, and where they do not.
#include "render/task/golden.h"

#include "base/path.h"
#include "glsl/analysis/cost.h"
#include "image/compare.h"
#include "image/sheet.h"

Image task_picture(Task *task) {
    if (!task->columns)
        return task->shots.items->picture;
    SheetCell *cells = ARENA_ARRAY(&task->arena, SheetCell, task->shots.count);
    for (size_t i = 0; i < task->shots.count; i++)
        cells[i] = (SheetCell){task->shots.items[i].label, task->shots.items[i].picture};
    Image sheet = {0};
    contact_sheet(&task->arena, cells, task->shots.count, task->columns,
                  &sheet); // Its size was checked before drawing.
    return sheet;
}

static const char *pixel_text(Arena *arena, const Image *image, size_t x, size_t y) {
    const uint8_t *pixel = image_pixel(image, x, y);
    return arena_printf(arena, "rgba(%d, %d, %d, %d)", pixel[0], pixel[1], pixel[2], pixel[ALPHA]);
}

static bool compare(Task *task, Target target, const char *expected_name, Comparison *result) {
    Arena *arena = &task->arena;
    const Image *actual = &result->actual;
    const Image *expected = &result->expected;
    if (actual->width != expected->width || actual->height != expected->height) {
        result->summary = arena_printf(arena, "the picture is %zux%zu, but %s is %zux%zu", actual->width,
                                       actual->height, expected_name, expected->width, expected->height);
        return false;
    }
    Difference difference = image_difference(arena, actual, expected, (unsigned)task->request.tolerance);
    const Patch *patch = &difference.beyond_tolerance;
    if (!patch->count) {
        VEC_PUSH(arena, &result->agreements,
                 arena_printf(arena, "The %s picture matches %s: the largest difference is %u of 255.",
                              target_name(target), expected_name, difference.largest));
        return true;
    }
    result->summary = arena_printf(arena,
                                   "the %s picture differs from %s by more than %zu of 255 in %s of %s "
                                   "pixels, from (%zu, %zu) to (%zu, %zu)",
                                   target_name(target), expected_name, task->request.tolerance,
                                   count_text(arena, (double)patch->count),
                                   count_text(arena, (double)(actual->width * actual->height)), patch->left,
                                   patch->top, patch->right, patch->bottom);
    result->detail = arena_printf(arena, "the largest difference is %u, at (%zu, %zu): drew %s, expected %s",
                                  difference.largest, difference.x, difference.y,
                                  pixel_text(arena, actual, difference.x, difference.y),
                                  pixel_text(arena, expected, difference.x, difference.y));
    result->difference = difference.picture;
    return false;
}

Comparison task_compare(Task *task, const Image *golden, const char *golden_name) {
    const Shot *shots = task->shots.items;
    Comparison result = {.matches = true, .expected = golden ? *golden : shots->picture};
    const char *name =
        golden ? golden_name : arena_printf(&task->arena, "the %s one", target_name(shots->scene.target));
    size_t count = task->columns ? 1 : task->shots.count;
    for (size_t i = golden ? 0 : 1; i < count && result.matches; i++) {
        result.actual = i ? shots[i].picture : task_picture(task);
        result.matches = compare(task, shots[i].scene.target, name, &result);
    }
    return result;
}

const char *difference_path(Arena *arena, const char *picture_path) {
    return arena_printf(arena, "%s.diff.png", path_without_extension(arena, picture_path));
}
