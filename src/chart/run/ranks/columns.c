#include "chart/run/ranks/columns.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define LABEL_STYLE (RS_TEXT_DIM | RS_TEXT_SMALL)
#define LABEL_GAP 8
#define MEASURED_LABELS 64
/* In drawing units: narrower groups get no line of their own. */
#define NARROWEST_GROUP 6

RsRankColumns
rs_rank_columns_make (const RsRun *run, gboolean threads)
{
  RsRankColumns self = { .run = run,
                         .order = g_new (guint, threads ? run->n_locations : run->n_slots) };
  for (guint slot = 0; slot < run->n_slots; slot++)
    for (guint i = 0; i < (threads ? rs_run_count_locations_of (run, slot) : 1); i++)
      self.order[self.n++] = rs_run_location_of (run, slot, i);
  return self;
}

static int
largest_first (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *values = data;
  return rs_compare_numbers (values[*(const guint *) b], values[*(const guint *) a]);
}

void
rs_rank_columns_sort (RsRankColumns *self, const double *values)
{
  g_qsort_with_data (self->order, (int) self->n, sizeof (guint), largest_first, (gpointer) values);
  self->sorted = TRUE;
}

void
rs_rank_columns_clear (RsRankColumns *self)
{
  g_clear_pointer (&self->order, g_free);
}

static const RsLocation *
location_at (const RsRankColumns *self, guint position)
{
  return &self->run->locations[self->order[position]];
}

static const RsRank *
rank_at (const RsRankColumns *self, guint position)
{
  return &self->run->ranks[location_at (self, position)->slot];
}

static gboolean
has_threads (const RsRankColumns *self)
{
  return self->n > self->run->n_slots;
}

const char *
rs_rank_columns_axis_title (const RsRankColumns *self)
{
  if (!has_threads (self))
    return self->sorted ? _ ("Rank, sorted") : _ ("Rank");
  if (self->run->n_slots == 1)
    return self->sorted ? _ ("Thread, sorted") : _ ("Thread");
  return self->sorted ? _ ("Rank and thread, sorted") : _ ("Rank and thread");
}

/* The first later position with another host. */
static guint
host_end (const RsRankColumns *self, guint first)
{
  guint end = first + 1;
  while (end < self->n && g_strcmp0 (rank_at (self, end)->host, rank_at (self, first)->host) == 0)
    end++;
  return end;
}

static gboolean
shows_hosts (const RsRankColumns *self)
{
  return !self->sorted && host_end (self, 0) < self->n;
}

void
rs_rank_columns_reserve_hosts (const RsRankColumns *self, const RsCanvas *canvas, RsRect *area)
{
  double room = shows_hosts (self) ? 1.2 * canvas->line : 0;
  area->y += room;
  area->height -= room;
}

void
rs_rank_columns_place (RsRankColumns *self, RsRect plot)
{
  self->plot = plot;
  self->n_columns = (guint) CLAMP (plot.width, 1, self->n);
}

static guint
first_of (const RsRankColumns *self, guint column)
{
  return (guint) ((guint64) column * self->n / self->n_columns);
}

guint
rs_rank_columns_at (const RsRankColumns *self, double x)
{
  return (guint) CLAMP ((x - self->plot.x) / self->plot.width * self->n_columns, 0,
                        self->n_columns - 1);
}

guint
rs_rank_columns_pick (const RsRankColumns *self, guint column, const double *values, double mean)
{
  guint best = self->order[first_of (self, column)];
  for (guint position = first_of (self, column) + 1; position < first_of (self, column + 1);
       position++) {
    guint other = self->order[position];
    if (fabs (values[other] - mean) > fabs (values[best] - mean) || isnan (values[best]))
      best = other;
  }
  return best;
}

static double
edge_of (const RsRankColumns *self, double position)
{
  return self->plot.x + position * self->plot.width / self->n;
}

static void
write_below (RsCanvas *canvas, const RsRankColumns *self, const char *text, double position)
{
  rs_canvas_text (canvas, text, edge_of (self, position),
                  self->plot.y + self->plot.height + 0.7 * canvas->line, 0,
                  RS_TEXT_CENTRE | LABEL_STYLE);
}

/* Returns "3" for a rank and "3/1" for one of its threads. In a run of one rank, a thread is just
 * "1". */
static RsShortText
name_of (const RsRankColumns *self, guint position)
{
  const RsLocation *location = location_at (self, position);
  RsShortText name = rs_format (rank_at (self, position)->number, RS_UNIT_NONE);
  if (!has_threads (self))
    return name;
  if (self->run->n_slots > 1)
    g_snprintf (name.text, sizeof name.text, "%d/%u", rank_at (self, position)->number,
                location->thread);
  else
    g_snprintf (name.text, sizeof name.text, "%u%s", location->thread,
                location->kind == RS_LOCATION_GPU_STREAM ? " (GPU)" : "");
  return name;
}

static guint
choose_stride (RsCanvas *canvas, const char *widest, double pitch)
{
  double needed = (rs_canvas_text_width (canvas, widest, RS_TEXT_SMALL) + LABEL_GAP) / pitch;
  guint stride = 1;
  while (stride < needed * (stride > 1 ? 1.6 : 1))
    stride *= 2;
  return stride;
}

static void
label_ranks (RsCanvas *canvas, const RsRankColumns *self)
{
  const RsRun *run = self->run;
  RsShortText widest = rs_format (run->ranks[run->n_slots - 1].number, RS_UNIT_NONE);
  guint stride = choose_stride (canvas, widest.text, self->plot.width / run->n_slots);
  for (guint slot = 0, first = 0; slot < run->n_slots; slot++) {
    guint n = has_threads (self) ? rs_run_count_locations_of (run, slot) : 1;
    int number = run->ranks[slot].number;
    if ((rs_run_is_complete (run) ? (guint) number : slot) % stride == 0)
      write_below (canvas, self, rs_format (number, RS_UNIT_NONE).text, first + n / 2.0);
    first += n;
  }
}

static void
label_columns (RsCanvas *canvas, const RsRankColumns *self)
{
  const RsRun *run = self->run;
  RsShortText widest = { "" };
  for (guint position = 0; position < self->n; position += MAX (self->n / MEASURED_LABELS, 1))
    if (strlen (name_of (self, self->n - 1 - position).text) > strlen (widest.text))
      widest = name_of (self, self->n - 1 - position);
  guint stride = choose_stride (canvas, widest.text, self->plot.width / self->n);
  if (!self->sorted && (!has_threads (self) || (stride > 1 && run->n_slots > 1))) {
    label_ranks (canvas, self);
    return;
  }
  /* Sorted ranks cannot be inferred from the labels around them. So if not all labels fit, only the
   * first and the last are written. */
  if (self->sorted && stride > 1)
    stride = MAX (self->n - 1, 1);
  for (guint position = 0; position < self->n; position += stride)
    write_below (canvas, self, name_of (self, position).text, position + 0.5);
}

static void
separate_ranks (RsCanvas *canvas, const RsRankColumns *self)
{
  RsRect plot = self->plot;
  for (guint position = 1; position < self->n; position++) {
    if (rank_at (self, position) == rank_at (self, position - 1))
      continue;
    double x = edge_of (self, position);
    rs_canvas_line (canvas, x, plot.y, x, plot.y + plot.height, canvas->theme->background, 2);
    rs_canvas_line (canvas, x, plot.y + plot.height, x, plot.y + plot.height + 5,
                    canvas->theme->dim_text, 1);
  }
}

/* Draws a line over the ranks of each host, and as many host names as fit. */
static void
label_hosts (RsCanvas *canvas, const RsRankColumns *self)
{
  double y = self->plot.y - 4;
  double free_from = self->plot.x;
  for (guint first = 0, end = 0; first < self->n; first = end) {
    end = host_end (self, first);
    double left = edge_of (self, first);
    double right = edge_of (self, end);
    const char *host = rank_at (self, first)->host;
    if (right - left >= NARROWEST_GROUP)
      rs_canvas_line (canvas, left + 1.5, y, right - 1.5, y, canvas->theme->dim_text, 1);
    if (host == NULL || left < free_from)
      continue;
    double width = rs_canvas_text_width (canvas, host, RS_TEXT_SMALL);
    double x = width + LABEL_GAP < right - left ? (left + right - width) / 2 : left + 1;
    if (x + width <= self->plot.x + self->plot.width)
      rs_canvas_text (canvas, host, x, y - 0.55 * canvas->line, 0, LABEL_STYLE);
    free_from = MAX (x + width + LABEL_GAP / 2.0, right - 1);
  }
}

static gboolean
holds_chosen (const RsRankColumns *self, guint column, const RsRankSet *ranks)
{
  for (guint position = first_of (self, column); position < first_of (self, column + 1); position++)
    if (rs_rank_set_has (ranks, location_at (self, position)->slot))
      return TRUE;
  return FALSE;
}

static void
veil_others (RsCanvas *canvas, const RsRankColumns *self, const RsRankSet *ranks)
{
  double pitch = self->plot.width / self->n_columns;
  for (guint first = 0, end = 0; first < self->n_columns; first = end) {
    gboolean chosen = holds_chosen (self, first, ranks);
    while (end < self->n_columns && holds_chosen (self, end, ranks) == chosen)
      end++;
    RsRect span = { self->plot.x + first * pitch, self->plot.y, (end - first) * pitch,
                    self->plot.height };
    if (chosen)
      rs_canvas_fill (canvas, (RsRect){ span.x - 1, span.y + span.height + 1, span.width + 2, 3 },
                      canvas->theme->accent);
    else
      rs_canvas_veil (canvas, span);
  }
}

void
rs_canvas_rank_labels (RsCanvas *self, const RsRankColumns *columns, const RsRankSet *chosen)
{
  if (has_threads (columns) && !columns->sorted &&
      columns->plot.width >= 2 * NARROWEST_GROUP * columns->run->n_slots)
    separate_ranks (self, columns);
  if (chosen != NULL)
    veil_others (self, columns, chosen);
  label_columns (self, columns);
  if (shows_hosts (columns))
    label_hosts (self, columns);
}
