// Reads and writes image files.
#include "image/image.h"

#include "base/limits.h"
#include "base/text.h"
#include "diagnostics/damage.h"
#include "image/jpeg.h"

#include <png.h>

// The largest picture, stored with 16 bits a sample and no compression, fits.
enum { LIMIT_PNG_MIB = 520 };
// For png_set_keep_unknown_chunks: every chunk except IHDR, PLTE, tRNS, IDAT and IEND.
enum { ALL_BUT_PIXEL_CHUNKS = -1 };

typedef struct {
    Arena *arena;
    Bytes rest;
    const char *problem;
} Reader;

static void read_bytes(png_structp png, png_bytep into, size_t count) {
    Reader *reader = png_get_io_ptr(png);
    if (count > reader->rest.length)
        png_error(png, "it ends too early, so the file may be truncated");
    memcpy(into, reader->rest.data, count);
    reader->rest = (Bytes){reader->rest.data + count, reader->rest.length - count};
}

static void stop_reading(png_structp png, const char *message) {
    Reader *reader = png_get_error_ptr(png);
    reader->problem = arena_printf(reader->arena, "is not a readable PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static bool is_too_large(png_structp png, png_infop info, Reader *reader) {
    size_t width = png_get_image_width(png, info);
    size_t height = png_get_image_height(png, info);
    if (width <= LIMIT_IMAGE_SIDE && height <= LIMIT_IMAGE_SIDE)
        return false;
    reader->problem = arena_printf(reader->arena, "is %zux%zu, past the limit of %d pixels a side", width,
                                   height, LIMIT_IMAGE_SIDE);
    return true;
}

// libpng's one-call reader would apply a file's gamma, and a texture's bytes are not always colours.
static void decode(png_structp png, png_infop info, Reader *reader, Image *image) {
    if (setjmp(png_jmpbuf(png))) {
        is_too_large(png, info, reader); // In WebAssembly, libpng stops at a row that memory cannot hold.
        return;
    }
    png_set_read_fn(png, reader, read_bytes);
    // The limit on a side is ours to name, and some editors save more metadata than libpng would hold.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_malloc_max(png, 0);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, ALL_BUT_PIXEL_CHUNKS);
    png_read_info(png, info);
    if (is_too_large(png, info, reader))
        return;
    size_t width = png_get_image_width(png, info);
    size_t height = png_get_image_height(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *image = image_new(reader->arena, width, height);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, image_pixel(image, 0, y), NULL);
    png_read_end(png, NULL);
}

// What a file with a PNG's name often is instead, or NULL.
static const char *other_content(Bytes content) {
    if (!content.length)
        return "the file is empty";
    if (is_lfs_pointer(content.data))
        return "it is a Git LFS pointer, not the content; run `git lfs pull`";
    if (text_starts_with(content.data, "RIFF"))
        return "it is a WebP; save it as a PNG";
    return NULL;
}

const char *image_read(Arena *arena, const char *path, Image *image) {
    Reader reader = {.arena = arena};
    bool is_piped = text_equal(path, "-");
    const char *name = is_piped ? "standard input" : path;
    const char *error = is_piped ? file_read_standard_input(arena, name, LIMIT_PNG_MIB, &reader.rest)
                                 : file_read(arena, path, LIMIT_PNG_MIB, &reader.rest);
    if (error)
        return error;
    if (other_content(reader.rest))
        return arena_printf(arena, "%s is not a readable PNG: %s", name, other_content(reader.rest));
    if (text_starts_with(reader.rest.data, "\xFF\xD8\xFF")) {
        error = jpeg_decode(arena, reader.rest, image);
        return error ? arena_printf(arena, "%s %s", name, error) : NULL;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, stop_reading, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (info)
        decode(png, info, &reader, image);
    else
        reader.problem = "cannot be read: out of memory";
    png_destroy_read_struct(&png, &info, NULL);
    return reader.problem ? arena_printf(arena, "%s %s", name, reader.problem) : NULL;
}

const char *image_encode(Arena *arena, const char *path, const Image *image, Bytes *png) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)image->width,
                        .height = (png_uint_32)image->height,
                        .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    char *memory = arena_alloc(arena, size + 1);
    if (!png_image_write_to_memory(&header, memory, &size, 0, image->pixels, 0, NULL))
        return arena_printf(arena, "cannot write %s: %s", path, header.message);
    *png = (Bytes){memory, size};
    return NULL;
}

const char *image_write(Arena *arena, const char *path, const Image *image) {
    Bytes png = {0};
    const char *error = image_encode(arena, path, image, &png);
    return error ? error : file_write(arena, path, png, NULL);
}
