#include "render/gl_program.h"

enum { LONGEST_LOG = 400 };

static GLuint refuse(Arena *arena, GLuint object, PFNGLGETSHADERINFOLOGPROC get_log, const char **log) {
    char text[LONGEST_LOG] = "";
    get_log(object, sizeof text, NULL, text);
    *log = arena_strndup(arena, text, strcspn(text, "\n"));
    return 0;
}

GLuint program_link(Arena *arena, const char *const texts[STAGE_COMPUTE], const char **log) {
    GLuint program = gl.CreateProgram();
    GLint succeeded = 0;
    for (Stage stage = 0; stage < STAGE_COMPUTE; stage++) {
        GLuint shader = gl.CreateShader(stage == STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        gl.ShaderSource(shader, 1, &texts[stage], NULL);
        gl.CompileShader(shader);
        gl.GetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
        if (!succeeded)
            return refuse(arena, shader, gl.GetShaderInfoLog, log);
        gl.AttachShader(program, shader);
    }
    gl.TransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);
    gl.LinkProgram(program);
    gl.GetProgramiv(program, GL_LINK_STATUS, &succeeded);
    return succeeded ? program : refuse(arena, program, gl.GetProgramInfoLog, log);
}

Strings program_foreign_attributes(Arena *arena, GLuint program) {
    Strings foreign = {0};
    GLint count = 0;
    gl.GetProgramiv(program, GL_ACTIVE_ATTRIBUTES, &count);
    for (GLuint index = 0; index < (GLuint)count; index++) {
        char name[LONGEST_NAME];
        gl.GetActiveAttrib(program, index, sizeof name, NULL, &(GLint){0}, &(GLenum){0}, name);
        if (!text_in_list(name, "a_position a_texCoord a_color") && !text_starts_with(name, "gl_"))
            VEC_PUSH(arena, &foreign, arena_printf(arena, "`%s`", name));
    }
    text_sort(&foreign);
    return foreign;
}
