#include "core/formats/table/heading.h"

#include <string.h>

/* The units of time. "min" is not among them, since it may as well mean a minimum. */
static const struct {
  const char *const *names;
  double divisor;
} units[] = {
  { RS_WORDS ("s", "sec", "secs", "second", "seconds"), 1 },
  { RS_WORDS ("ms", "msec", "msecs", "millis", "milliseconds"), 1e3 },
  { RS_WORDS ("us", "µs", "μs", "usec", "usecs", "micros", "microseconds"), 1e6 },
  { RS_WORDS ("ns", "nsec", "nsecs", "nanos", "nanoseconds"), 1e9 },
  { RS_WORDS ("minutes"), 1.0 / 60 },
  { RS_WORDS ("h", "hours"), 1.0 / 3600 },
};

/* Whether a capital starts a new word. It does in "TimeMs", but not in "MiB" or "mS". */
static gboolean
starts_word (const char *text, const char *at)
{
  return g_ascii_isupper (*at) && at - text >= 2 && g_ascii_islower (at[-1]) &&
         g_ascii_islower (at[-2]);
}

static char *
make_id (const char *label)
{
  g_autofree char *valid = g_utf8_make_valid (label, -1);
  GString *id = g_string_new (NULL);
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at)) {
    if (starts_word (valid, at))
      g_string_append_c (id, '_');
    if (g_unichar_isalnum (g_utf8_get_char (at)))
      g_string_append_unichar (id, g_unichar_tolower (g_utf8_get_char (at)));
    else if (id->len > 0 && id->str[id->len - 1] != '_')
      g_string_append_c (id, '_');
  }
  if (g_str_has_suffix (id->str, "_"))
    g_string_truncate (id, id->len - 1);
  return g_string_free (id, FALSE);
}

static gboolean
names_a_time (const char *id)
{
  static const char *const moments[] = { "start", "end", "begin", "stop", "date" };
  for (guint i = 0; i < G_N_ELEMENTS (moments); i++)
    if (g_str_has_prefix (id, moments[i]))
      return FALSE;
  return g_str_has_suffix (id, "time") || g_str_has_suffix (id, "_times") ||
         g_strv_contains (RS_WORDS ("seconds", "elapsed", "duration", "time_total", "time_elapsed",
                                    "time_taken", "time_mean", "time_avg"),
                          id);
}

RsHeading
rs_heading_read (const char *label)
{
  RsHeading self = { g_strdup (label), make_id (label), 0 };
  char *cut = strrchr (self.id, '_');
  for (guint i = 0; cut != NULL && i < G_N_ELEMENTS (units); i++) {
    if (!g_strv_contains (units[i].names, cut + 1))
      continue;
    gsize length = (gsize) (cut - self.id);
    g_autofree char *rest = g_strndup (self.id, length);
    if (g_str_has_suffix (rest, "_in"))
      rest[length -= strlen ("_in")] = '\0';
    if (g_str_equal (rest, "wall")) {
      g_free (self.id);
      return (RsHeading){ self.label, g_strdup ("wall_time"), units[i].divisor };
    }
    /* The last word is a unit only if the rest names a time. In "MB/s", for one, it is not. */
    if (names_a_time (rest) || g_str_has_prefix (rest, "time_")) {
      self.id[length] = '\0';
      self.divisor = units[i].divisor;
      return self;
    }
  }
  self.divisor = names_a_time (self.id) ? 1 : 0;
  return self;
}

void
rs_heading_clear (RsHeading *self)
{
  g_free (self->label);
  g_free (self->id);
}

gboolean
rs_heading_may_be_in (const char *line)
{
  g_autofree char *lower = g_ascii_strdown (line, -1);
  return strstr (lower, "time") != NULL || strstr (lower, "seconds") != NULL ||
         strstr (lower, "elapsed") != NULL || strstr (lower, "duration") != NULL ||
         strstr (lower, "wall") != NULL;
}
