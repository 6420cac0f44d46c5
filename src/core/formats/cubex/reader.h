/* Cube 4 profiles, which Score-P and Scalasca write: see docs/formats/cubex.md. */
#pragma once

#include "core/formats/reading.h"

extern const RsReader rs_cubex_reader;
/* Recognises the older Cube 3 format, only to say how to convert it. */
extern const RsReader rs_cube3_reader;
