#include "render/gl_sprite.h"

enum { VERTICES = 6 };

static void set_attribute(GLuint program, const char *name, GLint components, const float *values) {
    GLint location = gl.GetAttribLocation(program, name);
    if (location < 0)
        return;
    gl.EnableVertexAttribArray((GLuint)location);
    gl.VertexAttribPointer((GLuint)location, components, GL_FLOAT, GL_FALSE, 0, values);
}

void sprite_draw(GLuint program, Corners corners, GLenum primitive) {
    // Two anticlockwise triangles. A corner's bit 0 is set on the right, and bit 1 at the top.
    static const int order[VERTICES] = {0, 1, 2, 1, 3, 2};
    // GL keeps pointing at these after the call.
    static float positions[VERTICES][3];
    static float coordinates[VERTICES][2];
    static float colours[VERTICES][CHANNELS];
    for (size_t i = 0; i < VERTICES; i++) {
        bool is_right = order[i] & 1;
        bool is_top = order[i] & 2;
        positions[i][0] = is_right ? corners.right : corners.left;
        positions[i][1] = is_top ? corners.top : corners.bottom;
        coordinates[i][0] = is_right ? 1.0F : 0.0F;
        coordinates[i][1] = is_top ? 0.0F : 1.0F;
        for (size_t channel = 0; channel < CHANNELS; channel++)
            colours[i][channel] = 1;
    }
    set_attribute(program, "a_position", 3, *positions);
    set_attribute(program, "a_texCoord", 2, *coordinates);
    set_attribute(program, "a_color", CHANNELS, *colours);
    gl.DrawArrays(primitive, 0, VERTICES);
}

// A hash of where the vertex stage puts the corners.
static uint64_t capture_positions(Bindings *bindings, GLuint program, const Uniforms *uniforms,
                                  Corners corners) {
    const GLsizeiptr size = sizeof(float[VERTICES][4]);
    GLuint buffer = 0;
    gl.GenBuffers(1, &buffer);
    gl.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl.BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, size, NULL, GL_STREAM_READ);
    program_bind(bindings, program, uniforms, A_NONE);
    gl.Enable(GL_RASTERIZER_DISCARD);
    gl.BeginTransformFeedback(GL_TRIANGLES);
    sprite_draw(program, corners, GL_TRIANGLES);
    gl.EndTransformFeedback();
    gl.Disable(GL_RASTERIZER_DISCARD);
    const void *positions = gl.MapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, size, GL_MAP_READ_BIT);
    uint64_t hash = positions ? hash_bytes(positions, (size_t)size) : 0;
    gl.UnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
    return hash;
}

// The first draw's numbers, with the default textures. A default such as a scale of 0 would hide the camera.
static Uniforms copy_of_numbers(Arena *arena, const Scene *scene, const ScenePass *pass) {
    Uniforms copy = uniforms_of_pass(arena, scene->effect, pass->pass);
    for (size_t i = 0; i < copy.slots.count; i++) {
        const Uniform *given = pass->uniforms->slots.items[i].uniform;
        copy.slots.items[i].uniform->numbers =
            given->numbers ? arena_copy(arena, given->numbers, given->count * sizeof(double)) : NULL;
    }
    return copy;
}

Corners sprite_corners(Bindings *bindings, GLuint program, const Scene *scene, const ScenePass *pass) {
    Corners world = {0, 0, (float)scene->width, (float)scene->height};
    uint64_t seen[2];
    for (size_t zoom = 1; zoom <= COUNT_OF(seen); zoom++) {
        Uniforms uniforms = copy_of_numbers(bindings->arena, scene, pass);
        uniforms_set_engine(&uniforms, (double)(scene->width * zoom), (double)(scene->height * zoom),
                            scene->request->time);
        seen[zoom - 1] = capture_positions(bindings, program, &uniforms, world);
    }
    return seen[0] == seen[1] ? CLIP_SPACE : world;
}
