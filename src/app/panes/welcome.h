/* What the window shows while nothing is open. Its buttons use the window's actions. */
#pragma once

#include <gtk/gtk.h>

#define RS_TYPE_WELCOME (rs_welcome_get_type ())
G_DECLARE_FINAL_TYPE (RsWelcome, rs_welcome, RS, WELCOME, GtkScrolledWindow)

/* Shows the button that continues the last work, with this description. NULL hides it. */
void rs_welcome_offer_to_continue (RsWelcome *self, const char *description);

typedef struct {
  const char *id;
  const char *title;
  const char *description;
  const char *page; /* the page to open, or NULL to let the window pick one */
  const char *files[6];
} RsExample;

/* Ends with a NULL id. Texts are untranslated. */
extern const RsExample rs_examples[];

/* NULL when the examples are not installed. Free with g_strfreev. */
GStrv rs_example_list_paths (const RsExample *example);
