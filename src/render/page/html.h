// Self-contained HTML pages: they load nothing, and users' text in them stays text.
#pragma once

#include "base/text.h"
#include "image/image.h"

// Everything up to the page's content, which follows a heading with the title.
void html_begin(Buffer *out, const char *title);
void html_end(Buffer *out);
// The picture, as an <img> that holds it. Writes nothing for one that cannot be encoded.
void html_image(Buffer *out, const Image *image, const char *description);
