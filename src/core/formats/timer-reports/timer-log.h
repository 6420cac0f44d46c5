/* The part of searching a log that all readers of timer reports share. It keeps track of launches,
 * numbers the reports, chooses which of them open, and explains a log that has none.
 *
 * A launch is one start of the program. It begins with a banner, the first lines that the program
 * prints, and may print any number of reports. */
#pragma once

#include "core/formats/job-log.h"
#include "core/formats/timer-reports/scan.h"
#include "core/formats/timer-reports/timers.h"

typedef struct _RsTimerLog RsTimerLog;

typedef struct {
  const char *root_name;
  RsTimeClass root_class;
  /* The size of the reader's state, a struct whose first member is an RsTimerLog. The other members
   * start as zero. */
  gsize state_size;
  /* Takes a line, which is never blank, and returns TRUE if it understood it. After many lines in a
   * row that were not understood, the log stops listening. */
  gboolean (*take_line) (RsTimerLog *log, const char *text);
  /* Optional. Called when a report ends, also if it is cut short. */
  void (*complete) (RsTimerLog *log, RsTimers *report);
  void (*clear) (RsTimerLog *log); /* optional */

  /* The reports of one launch are consecutive phases, and are joined into one run. */
  gboolean has_phases;
  /* Every rank prints its own part of a report. If this is FALSE, lines from ranks other than the
   * one that began the report are ignored. */
  gboolean has_many_writers;
  const RsMetric *step_columns; /* see RsTimers */
  /* For the error about a log that has a banner but no report: the program's name, and an
   * untranslated clause that says why a job that ended normally may have printed none. */
  const char *program;
  const char *why_no_report;
} RsTimerFormat;

struct _RsTimerLog {
  RsTimers *report;       /* the one being read, or NULL */
  gboolean is_listening;  /* the next line is wanted, whatever it holds */
  GPtrArray *facts;       /* from the banner; each report of the launch gets them */
  gboolean has_ended;     /* the program said that it ended */
  gboolean awaits_report; /* the program has started something that should end in a report */
  int line_rank;          /* from the current line's prefix, or RS_UNKNOWN_RANK */

  /* Private. */
  const RsTimerFormat *format;
  RsReading *reading;
  const RsSource *source;
  int listening_rank;
  guint n_foreign_lines;
  guint launch;
  GArray *steps;
  struct _RsPhases *phases;
  GPtrArray *reports;
  guint n_left_out;
  guint64 line_number;
  guint64 report_line;
  guint64 first_empty_report; /* the line on which it starts, or 0 */
  GError *error;
};

/* The program has started anew. Ends any report, and forgets the facts and steps. */
void rs_timer_log_begin_launch (RsTimerLog *self);
/* Ends any report and starts the next one, which takes the steps that were added so far. The log
 * then listens to every line. */
RsTimers *rs_timer_log_begin_report (RsTimerLog *self);
/* Ends the report at once. Call it only if later lines must not add to the report; it otherwise
 * ends with the next report, launch or the log. */
void rs_timer_log_end_report (RsTimerLog *self);
void rs_timer_log_add_step (RsTimerLog *self, RsTimerStep step);

/* The functions of an RsLogSearch. */
gpointer rs_timer_log_start (const RsTimerFormat *format, RsReading *reading,
                             const RsSource *source);
gboolean rs_timer_log_take_line (gpointer state, const RsLogLine *line, GError **error);
gboolean rs_timer_log_is_listening (gconstpointer state);
gboolean rs_timer_log_finish (gpointer state, GError **error);
void rs_timer_log_free (gpointer state);

/* Defines an RsLogSearch named `search` for an RsTimerFormat. The remaining arguments are its signs
 * (see reader.h). Make each at least 8 bytes long, because the shortest sign of any format limits
 * how fast every log is searched. */
#define RS_DEFINE_TIMER_SEARCH(search, format, ...)                                                \
  static gpointer start_##search (RsReading *reading, const RsSource *source)                      \
  {                                                                                                \
    return rs_timer_log_start (&(format), reading, source);                                        \
  }                                                                                                \
  static const RsLogSearch search = { (const char *const[]){ __VA_ARGS__, NULL },                  \
                                      start_##search,                                              \
                                      rs_timer_log_take_line,                                      \
                                      rs_timer_log_is_listening,                                   \
                                      rs_timer_log_finish,                                         \
                                      rs_timer_log_free }
