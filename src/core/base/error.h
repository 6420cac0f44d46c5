/* The error domain of the whole library. Cancelling gives G_IO_ERROR_CANCELLED instead. */
#pragma once

#include <glib.h>

#define RS_ERROR (g_quark_from_static_string ("rs-error"))

typedef enum {
  RS_ERROR_IO,           /* the system could not read or write */
  RS_ERROR_UNRECOGNISED, /* no reader knows the content */
  RS_ERROR_DAMAGED,      /* the content breaks its format's rules */
  RS_ERROR_LIMIT,        /* too large: see limits.h */
  RS_ERROR_USAGE,        /* the request makes no sense for these runs */
} RsError;

/* Sets the error and evaluates to FALSE, so that a function can `return rs_fail (...)`. */
#define rs_fail(error, code, ...) (g_set_error ((error), RS_ERROR, (code), __VA_ARGS__), FALSE)
