// The response to one white texel, less the response to black, is the kernel turned half way round.
#include "render/probe.h"

#include "render/canvas.h"
#include "render/scene_steps.h"

#include <float.h>
#include <math.h>

enum {
    FIRST_REACH = 32,
    // Weight that is missing beyond this is sought only while none has been found, or the edge has some.
    SPECULATIVE_REACH = 256,
    LONGEST_REACH = 2048,
    CHECKED_REACH = 2, // of the pixels on which the prediction is tested
};

typedef struct {
    Response response;
    float values[];
} Measured;

typedef struct {
    Canvas *canvas;
    int size[AXES], middle[AXES];
    float *levels; // the texture
    Measured *result;
    bool saw_not_finite;
} Probe;

// The pixels at which the kernel's offsets from `-reach` to `reach` show, as far as the picture has them.
static Region around_middle(const Probe *probe, int reach) {
    size_t low[AXES];
    size_t count[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        low[axis] = (size_t)fmax(probe->middle[axis] - reach, 0);
        count[axis] = (size_t)fmin(probe->middle[axis] + reach + 1, probe->size[axis]) - low[axis];
    }
    return (Region){low[AXIS_X], low[AXIS_Y], count[AXIS_X], count[AXIS_Y]};
}

static float *level_at(const Probe *probe, int x, int y) {
    size_t column = (size_t)fmin(fmax(x, 0), probe->size[AXIS_X] - 1);
    size_t row = (size_t)fmin(fmax(y, 0), probe->size[AXIS_Y] - 1);
    return &probe->levels[row * (size_t)probe->size[AXIS_X] + column];
}

static size_t texel_count(const Probe *probe) {
    return (size_t)probe->size[AXIS_X] * (size_t)probe->size[AXIS_Y];
}

static void fill(const Probe *probe, float level) {
    for (size_t i = 0; i < texel_count(probe); i++)
        probe->levels[i] = level;
}

// The mean of red, green and blue for each pixel of the region, or NULL when the canvas has failed.
static float *draw(Probe *probe, Region region) {
    DrawReport report;
    canvas_set_probe(probe->canvas, probe->levels);
    if (!canvas_draw(probe->canvas, region, &report))
        return NULL;
    probe->saw_not_finite |= report.not_finite.count > 0;
    size_t count = region.width * region.height;
    float *pixels = ARENA_ARRAY(canvas_arena(probe->canvas), float, count *CHANNELS);
    canvas_read(probe->canvas, region, pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] = (pixels[i * CHANNELS] + pixels[i * CHANNELS + 1] + pixels[i * CHANNELS + 2]) / 3;
    return pixels;
}

static float *draw_flat(Probe *probe, float level, Region region) {
    fill(probe, level);
    return draw(probe, region);
}

// A float coordinate misses a texel's middle by a little, so that a trace of each weight lands beside it.
static void drop_leaks(const Probe *probe, const Weights *raw, float *clean) {
    double leak = fmax(probe->size[AXIS_X], probe->size[AXIS_Y]) * FLT_EPSILON * 2;
    for (size_t i = 0; i < weights_count(raw); i++) {
        Tap tap = weights_tap(raw, i);
        double beside = 0;
        for (int near = 0; tap.weight != 0 && near < 9; near++)
            beside = fmax(beside,
                          fabs(weight_at(raw, tap.at[AXIS_X] + near % 3 - 1, tap.at[AXIS_Y] + near / 3 - 1)));
        clean[i] = fabs(tap.weight) > beside * leak ? (float)tap.weight : 0;
    }
}

static bool measure_weights(Probe *probe, int reach) {
    Region region = around_middle(probe, reach);
    const float *dark = draw_flat(probe, 0, region);
    *level_at(probe, probe->middle[AXIS_X], probe->middle[AXIS_Y]) = 1;
    const float *lit = dark ? draw(probe, region) : NULL;
    if (!lit)
        return false;
    size_t count = region.width * region.height;
    float *turned = ARENA_ARRAY(canvas_arena(probe->canvas), float, count);
    for (size_t i = 0; i < count; i++)
        turned[count - 1 - i] = lit[i] - dark[i];
    int right = probe->middle[AXIS_X] - (int)region.x;
    int bottom = probe->middle[AXIS_Y] - (int)region.y;
    Weights *weights = &probe->result->response.weights;
    *weights =
        (Weights){{right + 1 - (int)region.width, bottom + 1 - (int)region.height}, {right, bottom}, turned};
    drop_leaks(probe, weights, probe->result->values);
    weights->values = probe->result->values;
    return true;
}

// Whether any tap is within `margin` of the end of what was measured.
static bool nears_edge(const Kernel *kernel, const Weights *measured, int margin) {
    bool nears = false;
    for (int axis = 0; axis < AXES; axis++)
        nears |= measured->low[axis] < measured->high[axis] &&
                 (kernel->weights.low[axis] <= measured->low[axis] + margin ||
                  kernel->weights.high[axis] >= measured->high[axis] - margin);
    return nears;
}

// Widens the window until it holds all the weight that a flat picture shows there to be.
static bool find_weights(Probe *probe, double flat_gain) {
    Response *response = &probe->result->response;
    for (int reach = FIRST_REACH;; reach *= 2) {
        if (!measure_weights(probe, reach))
            return false;
        if (probe->saw_not_finite)
            return true;
        Kernel kernel = kernel_describe(canvas_arena(probe->canvas), &response->weights);
        bool is_short = fabs(kernel.gain - flat_gain) > 1e-3 && (reach < SPECULATIVE_REACH || !kernel.taps);
        bool is_last = weights_count(&response->weights) == texel_count(probe) || reach == LONGEST_REACH;
        if (is_last || !(is_short || nears_edge(&kernel, &response->weights, reach / 4))) {
            response->reaches_edge = is_last && kernel.taps > 1 && nears_edge(&kernel, &response->weights, 0);
            response->linearity_error = fabs(kernel.gain - flat_gain);
            return true;
        }
    }
}

static double predict(const Probe *probe, int x, int y) {
    const Weights *weights = &probe->result->response.weights;
    double sum = 0;
    for (size_t i = 0; i < weights_count(weights); i++) {
        Tap tap = weights_tap(weights, i);
        sum += tap.weight * *level_at(probe, x + tap.at[AXIS_X], y + tap.at[AXIS_Y]);
    }
    return sum;
}

// Only a linear effect does to noise what its kernel predicts.
static bool test_linearity(Probe *probe) {
    Region region = around_middle(probe, CHECKED_REACH);
    const float *dark = draw_flat(probe, 0, region);
    for (size_t i = 0; i < texel_count(probe); i++)
        probe->levels[i] = (float)(hash_mix(hash_mix(0, i), i) >> 56) / UINT8_MAX;
    const float *noisy = dark ? draw(probe, region) : NULL;
    double *error = &probe->result->response.linearity_error;
    for (size_t i = 0; noisy && i < region.width * region.height; i++) {
        double predicted =
            predict(probe, (int)(region.x + i % region.width), (int)(region.y + i / region.width));
        *error = fmax(*error, fabs(noisy[i] - dark[i] - predicted));
    }
    return noisy != NULL;
}

// White makes the largest sums. An infinite one gives NaN, or 0 when it is only the divisor.
static bool test_mediump(Probe *probe) {
    float white[2] = {0};
    bool is_finite[2] = {false};
    for (int is_low = 0; is_low < 2; is_low++) {
        probe->saw_not_finite = false;
        const float *pixel = canvas_set_precision(probe->canvas, is_low ? PRECISION_MEDIUMP : PRECISION_HIGHP)
                                 ? draw_flat(probe, 1, around_middle(probe, 0))
                                 : NULL;
        if (!pixel)
            return false;
        white[is_low] = *pixel;
        is_finite[is_low] = !probe->saw_not_finite;
    }
    probe->result->response.overflows_mediump =
        is_finite[0] && (!is_finite[1] || (white[1] == 0 && white[0] > 0.1));
    return true;
}

static bool run_probe(Canvas *canvas, const Scene *scene, void *result) {
    Probe probe = {.canvas = canvas,
                   .size = {(int)scene->width, (int)scene->height},
                   .middle = {(int)scene->width / 2, (int)scene->height / 2},
                   .result = result};
    probe.levels = ARENA_ARRAY(canvas_arena(canvas), float, texel_count(&probe));
    const float *black = draw_flat(&probe, 0, around_middle(&probe, 0));
    const float *white = black ? draw_flat(&probe, 1, around_middle(&probe, 0)) : NULL;
    if (!white || !find_weights(&probe, *white - *black) || !test_linearity(&probe))
        return false;
    probe.result->response.is_finite = !probe.saw_not_finite;
    probe.result->response.weights.values = NULL;
    return test_mediump(&probe);
}

bool probe_scene(const Scene *scene, Response *response, Diagnostics *findings) {
    if (!scene_reads_sprite(scene))
        return scene_refuse(
            scene, findings,
            "there is no texture to probe: it reads neither `" SPRITE_TEXTURE
            "` nor exactly one other sampler; of several, give all but one with --texture NAME=PNG");
    size_t most = (size_t)(fmin((double)scene->width, 2 * LONGEST_REACH + 1) *
                           fmin((double)scene->height, 2 * LONGEST_REACH + 1));
    const Measured *measured =
        canvas_run(scene, run_probe, sizeof(Measured) + most * sizeof(float), findings);
    if (!measured)
        return false;
    *response = measured->response;
    response->weights.values = measured->values;
    return true;
}
