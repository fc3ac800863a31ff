#include "render/uniforms.h"

#include <math.h>

// A canvas's camera, at the engine's default frame rate and exposure.
enum { CAMERA_DISTANCE = 1000, FAR_PLANE = 2000, FRAMES_A_SECOND = 60, INVERSE_EXPOSURE = 38400 };
// The engine packs the clip and screen y directions of GL into this number.
enum { GL_Y_SIGNS = 3 };

// Scales, then moves. A 2D camera needs no more.
typedef struct {
    double scale[3], offset[3];
} Transform;

static Transform inverse(Transform transform) {
    for (size_t axis = 0; axis < 3; axis++) {
        transform.scale[axis] = 1 / transform.scale[axis];
        transform.offset[axis] *= -transform.scale[axis];
    }
    return transform;
}

static Transform followed_by(Transform first, Transform second) {
    for (size_t axis = 0; axis < 3; axis++) {
        first.scale[axis] *= second.scale[axis];
        first.offset[axis] = first.offset[axis] * second.scale[axis] + second.offset[axis];
    }
    return first;
}

static void set(const Uniforms *uniforms, const char *name, const double *numbers, size_t count) {
    const Slot *slot = uniforms_slot(uniforms, name);
    if (slot)
        slot_set_numbers(slot, 0, numbers, count);
}

static void set_vector(const Uniforms *uniforms, const char *name, double x, double y, double z, double w) {
    set(uniforms, name, (double[]){x, y, z, w}, 4);
}

static void set_matrices(const Uniforms *uniforms, const char *name, const char *inverse_name,
                         Transform forward) {
    for (int is_inverse = 0; is_inverse < 2; is_inverse++) {
        Transform transform = is_inverse ? inverse(forward) : forward;
        double columns[16] = {[15] = 1};
        for (size_t axis = 0; axis < 3; axis++) {
            columns[axis * 5] = transform.scale[axis];
            columns[12 + axis] = transform.offset[axis];
        }
        set(uniforms, is_inverse ? inverse_name : name, columns, COUNT_OF(columns));
    }
}

void uniforms_set_engine(const Uniforms *uniforms, double width, double height, double time) {
    Transform view = {{1, 1, 1}, {-width / 2, -height / 2, -CAMERA_DISTANCE}};
    Transform projection = {{2 / width, 2 / height, -2.0 / FAR_PLANE}, {0, 0, -1}};
    set_matrices(uniforms, "cc_matView", "cc_matViewInv", view);
    set_matrices(uniforms, "cc_matProj", "cc_matProjInv", projection);
    set_matrices(uniforms, "cc_matViewProj", "cc_matViewProjInv", followed_by(view, projection));
    // `w` is documented as the fraction of a second, but the engine sends the whole time.
    set_vector(uniforms, "cc_time", time, 1.0 / FRAMES_A_SECOND, round(time * FRAMES_A_SECOND), time);
    set_vector(uniforms, "cc_screenSize", width, height, 1 / width, 1 / height);
    set_vector(uniforms, "cc_nativeSize", width, height, 1 / width, 1 / height);
    set_vector(uniforms, "cc_cameraPos", width / 2, height / 2, CAMERA_DISTANCE, GL_Y_SIGNS);
    set_vector(uniforms, "cc_surfaceTransform", 0, 0, 1, 0);
    set_vector(uniforms, "cc_screenScale", 1, 1, 1, 1);
    set_vector(uniforms, "cc_exposure", 1.0 / INVERSE_EXPOSURE, INVERSE_EXPOSURE, 1, INVERSE_EXPOSURE);
    set_vector(uniforms, "cc_mainLitDir", 0, 0, 1, 0);
    set_vector(uniforms, "cc_nearFar", 0, FAR_PLANE, -1, 0);
    set_vector(uniforms, "cc_viewPort", 0, 0, width, height);
}
