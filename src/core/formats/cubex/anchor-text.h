/* The text of anchor.xml, made fit for an XML parser. */
#pragma once

#include "core/formats/cubex/archive.h"

/* Returns the text inflated, converted to UTF-8, and with quotes around every attribute's value. */
char *rs_cube_anchor_text_read (const RsCubeArchive *archive, const RsSource *source,
                                GError **error);
