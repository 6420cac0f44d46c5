/* Makes text from a file safe to show: valid UTF-8, printable and short. */
#pragma once

#include <glib.h>
#include <locale.h>

/* Returns a copy in which control characters are replaced by escapes such as \n and \x1b. */
char *rs_text_printable (const char *text);

/* Returns a printable copy, shortened in the middle to at most `width` terminal columns. */
char *rs_text_shorten (const char *text, guint width);

/* The number of terminal columns that a printable text takes. */
guint rs_text_width (const char *text);

/* Puts the calling thread into the "C" locale until the variable goes out of scope. Nothing is
 * translated meanwhile, and numbers have a decimal point, as CSV and JSON need. Declare the
 * variable with g_auto (RsPlainLocale). */
typedef struct {
  locale_t previous;
} RsPlainLocale;

RsPlainLocale rs_plain_locale_enter (void);
void rs_plain_locale_leave (RsPlainLocale *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsPlainLocale, rs_plain_locale_leave)
