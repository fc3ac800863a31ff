// The picture of a scene.
#pragma once

#include "render/scene.h"

// Warns of pixels that are not finite, and of an empty picture. Returns false with a refusal.
bool render_picture(const Scene *scene, Image *picture, Diagnostics *findings);

extern const Rule rule_pixel_not_finite;
