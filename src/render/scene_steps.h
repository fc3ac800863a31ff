// The steps of scene_prepare. Private to this folder. A step that returns false has refused the job.
#pragma once

#include "render/scene.h"

// reads.c: adds the names of the globals that the stage's `main` can reach.
void collect_reads(Arena *arena, const Unit *unit, Map *reads);
// pass_values.c: fills `uniforms` of every pass.
bool assign_values(Scene *scene, Diagnostics *findings);
// material_values.c
bool apply_material(const Scene *scene, ScenePass *pass, Diagnostics *findings);
// needs.c: refuses a pass that reads what a sprite does not have.
bool check_needs(const Scene *scene, const ScenePass *pass, Diagnostics *findings);
// long_loops.c: also adds to the scene's texture reads.
bool check_loops(Scene *scene, const ScenePass *pass, Diagnostics *findings);

// Refuses the job with a message that starts with the effect's path, and returns false.
PRINTF_LIKE(3) bool scene_refuse(const Scene *scene, Diagnostics *findings, const char *format, ...);
