#include "render/gl_surface.h"

Surface surface_new(size_t width, size_t height, bool has_floats, bool has_depth) {
    Surface surface = {.width = width, .height = height, .has_floats = has_floats};
    gl.GenTextures(1, &surface.texture);
    gl.BindTexture(GL_TEXTURE_2D, surface.texture);
    gl.TexStorage2D(GL_TEXTURE_2D, 1, has_floats ? GL_RGBA32F : GL_RGBA8, (GLsizei)width, (GLsizei)height);
    gl.GenFramebuffers(1, &surface.framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface.texture, 0);
    if (has_depth) {
        GLuint depth = 0;
        gl.GenRenderbuffers(1, &depth);
        gl.BindRenderbuffer(GL_RENDERBUFFER, depth);
        gl.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, (GLsizei)width, (GLsizei)height);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depth);
    }
    return surface;
}

static GLint bottom_of(const Surface *surface, Region region) {
    return (GLint)(surface->height - region.y - region.height);
}

void surface_use(const Surface *surface, Region region) {
    static const GLenum features[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_DITHER};
    gl.BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    gl.Viewport(0, 0, (GLsizei)surface->width, (GLsizei)surface->height);
    gl.Enable(GL_SCISSOR_TEST);
    gl.Scissor((GLint)region.x, bottom_of(surface, region), (GLsizei)region.width, (GLsizei)region.height);
    for (size_t i = 0; i < COUNT_OF(features); i++)
        gl.Disable(features[i]);
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl.DepthMask(GL_TRUE);
    gl.StencilMask(UINT32_MAX);
}

void surface_read(const Surface *surface, Region region, void *pixels) {
    size_t row_size = region.width * CHANNELS * (surface->has_floats ? sizeof(float) : 1);
    gl.BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    for (size_t row = 0; row < region.height; row++)
        gl.ReadPixels((GLint)region.x, (GLint)(surface->height - 1 - region.y - row), (GLsizei)region.width,
                      1, GL_RGBA, surface->has_floats ? GL_FLOAT : GL_UNSIGNED_BYTE,
                      (char *)pixels + row * row_size);
}

void surface_copy_flipped(const Surface *from, const Surface *to) {
    GLint width = (GLint)to->width;
    GLint height = (GLint)to->height;
    surface_use(to, (Region){0, 0, to->width, to->height});
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    gl.BlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void state_apply_tests(const PassState *state) {
    gl.FrontFace(state->front_face);
    if (state->culled_face) {
        gl.Enable(GL_CULL_FACE);
        gl.CullFace(state->culled_face);
    }
    if (state->tests_depth)
        gl.Enable(GL_DEPTH_TEST);
    gl.DepthMask(state->writes_depth);
    gl.DepthFunc(state->depth_function);
    for (size_t side = 0; side < COUNT_OF(state->stencil); side++) {
        const StencilState *stencil = &state->stencil[side];
        GLenum face = side ? GL_BACK : GL_FRONT;
        if (stencil->is_on)
            gl.Enable(GL_STENCIL_TEST);
        gl.StencilFuncSeparate(face, stencil->function, (GLint)stencil->reference, stencil->read_mask);
        gl.StencilOpSeparate(face, stencil->fail, stencil->depth_fail, stencil->pass);
        gl.StencilMaskSeparate(face, stencil->write_mask);
    }
}

void state_apply_blending(const PassState *state) {
    if (state->blends)
        gl.Enable(GL_BLEND);
    gl.BlendFuncSeparate(state->colour.source, state->colour.destination, state->alpha.source,
                         state->alpha.destination);
    gl.BlendEquationSeparate(state->colour.equation, state->alpha.equation);
    gl.BlendColor(state->blend_colour[0], state->blend_colour[1], state->blend_colour[2],
                  state->blend_colour[3]);
    gl.ColorMask(state->writes[0], state->writes[1], state->writes[2], state->writes[3]);
}
