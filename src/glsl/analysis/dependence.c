// How operators and built-in functions carry a Dependence. Whatever is not listed here keeps only what holds
// on any path.
#include "glsl/analysis/dependence.h"

#include "glsl/parse/constant.h"

#include <math.h>

// `fract(sin(x) * 43758.5)` makes noise, which looks the same whatever range `x` has.
#define SMALLEST_HASH_FACTOR 1000.0
// A uniform with such a value is a point or a size on the sprite, and not the frame's place in an atlas.
#define CENTRE 0.5
#define SMALLEST_SIZE_IN_PIXELS 16.0

Dependence dependence_unknown(void) {
    return (Dependence){.is_set = true, .number = NAN, .most = INFINITY};
}

Dependence dependence_number(double number) {
    return (Dependence){.is_set = true, .number = number, .most = number >= 0 ? number : INFINITY};
}

Dependence dependence_combine(Dependence left, Dependence right) {
    Dependence result = dependence_unknown();
    result.traits = (left.traits | right.traits) & ON_ANY_PATH;
    result.inputs = left.inputs | right.inputs;
    result.alphas = left.alphas | right.alphas;
    result.position_use = left.position_use ? left.position_use : right.position_use;
    result.displaced_read = left.displaced_read ? left.displaced_read : right.displaced_read;
    return result;
}

Dependence dependence_either(Dependence left, Dependence right) {
    if (!left.is_set || !right.is_set)
        return left.is_set ? left : right;
    Dependence result = dependence_combine(left, right);
    result.traits |= left.traits & right.traits;
    result.form = left.form == right.form ? left.form : UV_OTHER;
    result.sampler = left.sampler == right.sampler ? left.sampler : A_NONE;
    result.number = left.number == right.number ? left.number : NAN;
    result.most = fmax(left.most, right.most);
    return result;
}

bool dependence_equal(const Dependence *left, const Dependence *right) {
    return left->is_set == right->is_set && left->traits == right->traits && left->form == right->form &&
           left->inputs == right->inputs && left->alphas == right->alphas && left->most == right->most &&
           (left->number == right->number || (isnan(left->number) && isnan(right->number))) &&
           left->position_use == right->position_use && left->displaced_read == right->displaced_read;
}

static bool is_uniform(Dependence value) {
    return (value.traits & (FROM_MATERIAL | FROM_TIME | FROM_PIXEL)) == FROM_MATERIAL;
}

// `step` is the form that this operator makes, and `other_step` the one that it completes.
static void track_remapping(Dependence *result, Dependence uv, Dependence by, UvForm step,
                            UvForm other_step) {
    if (!is_uniform(by) || fabs(by.number) >= SMALLEST_SIZE_IN_PIXELS ||
        (step == UV_SHIFTED_BY_UNIFORM && by.number == CENTRE))
        return;
    if (uv.form == UV_U || uv.form == UV_V || uv.form == step)
        result->form = (uint8_t)step;
    else if (uv.form == other_step)
        result->position_use = NULL;
}

static void add(Dependence *result, Dependence base, Dependence addend) {
    track_remapping(result, base, addend, UV_SHIFTED_BY_UNIFORM, UV_SCALED_BY_UNIFORM);
    // Such an addend may be what wraps it, as in `uv - floor(uv)`.
    bool may_wrap = (addend.traits & FROM_UV) && (addend.traits & FROM_TIME);
    if (!(base.traits & IS_COORDINATE))
        result->traits |= addend.traits & IS_COORDINATE ? 0 : base.traits & IS_RAMP;
    else if (addend.traits & IS_RAMP)
        result->traits |= IS_COORDINATE | IS_SCROLLING;
    else if (!may_wrap)
        result->traits |= base.traits & (IS_COORDINATE | IS_SCROLLING);
}

static void scale(Dependence *result, Dependence base, Dependence factor) {
    track_remapping(result, base, factor, UV_SCALED_BY_UNIFORM, UV_SHIFTED_BY_UNIFORM);
    if (!(factor.traits & (FROM_TIME | FROM_PIXEL)) && factor.number != 0)
        result->traits |= base.traits & (IS_RAMP | IS_COORDINATE | IS_SCROLLING);
    if (factor.number < 0 && (base.traits & FROM_UV))
        result->traits |= IS_MIRRORED;
    if (factor.number >= SMALLEST_HASH_FACTOR && !(base.traits & IS_COORDINATE))
        result->position_use = NULL;
}

static bool is_literally(Dependence value, double number) {
    return value.number == number && !value.traits;
}

Dependence dependence_operator(Atom op, Dependence left, Dependence right) {
    bool is_sum = op == A_PLUS || op == A_MINUS;
    if ((is_sum || op == A_STAR || op == A_SLASH) && is_literally(right, is_sum ? 0 : 1))
        return left;
    Dependence result = dependence_combine(left, right);
    if (is_sum) {
        add(&result, left, right);
        add(&result, right, left);
    }
    // `fract(time) * 2.0 - 1.0` moves an image in at one side and out at the other, which needs no repeat.
    if (op == A_MINUS && isfinite(left.most) && right.number > 0)
        result.traits &= (uint8_t)~IS_RAMP;
    if (op == A_MINUS && (right.traits & FROM_UV) && !(left.traits & FROM_UV))
        result.traits |= IS_MIRRORED;
    if (op == A_STAR || op == A_SLASH)
        scale(&result, left, right);
    if (op == A_STAR) {
        scale(&result, right, left);
        result.most = isfinite(left.most) && isfinite(right.most) ? left.most * right.most : INFINITY;
    }
    double number = 0;
    if (!isnan(left.number) && !isnan(right.number) &&
        constant_apply(op, TYPE_FLOAT, left.number, right.number, &number)) {
        result.number = number;
        result.most = dependence_number(number).most;
    }
    return result;
}

Dependence dependence_function(const char *name, const Dependence *arguments, size_t count) {
    if (count == 3 && text_equal(name, "mix") && is_literally(arguments[0], arguments[1].number) &&
        !arguments[1].traits)
        return arguments[0];
    Dependence result = dependence_unknown();
    for (size_t i = 0; i < count; i++)
        result = dependence_combine(result, arguments[i]);
    if (text_in_list(name, "fract mod"))
        result.traits |= arguments[0].traits & IS_RAMP;
    if (text_in_list(name, "dFdx dFdy fwidth"))
        result.position_use = NULL;
    if (text_in_list(name, "fract step smoothstep"))
        result.most = 1;
    if (count == 2 && text_equal(name, "min"))
        result.most = fmin(arguments[0].most, arguments[1].most);
    if (count == 3 && text_equal(name, "mix"))
        result.most = fmax(arguments[0].most, arguments[1].most);
    if (count == 3 && text_equal(name, "clamp")) {
        result.most = fmin(fmax(arguments[0].most, arguments[1].most), arguments[2].most);
        // The author has passed in the frame's edges.
        if (is_uniform(arguments[1]) && is_uniform(arguments[2]))
            result.position_use = NULL;
    }
    return result;
}
