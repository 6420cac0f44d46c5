/* What a format provides. docs/adding-a-format.md is the guide. */
#pragma once

#include "core/io/source.h"

/* The loader's services to a reader: see reading.h. */
typedef struct _RsReading RsReading;

typedef struct {
  const char *text;
  int rank;            /* from the prefix, or RS_UNKNOWN_RANK */
  guint64 number;      /* of the file's line on which it ends */
  gboolean terminated; /* FALSE when it may have been cut off */
} RsLogLine;

/* How a format finds its results in a job log. For speed, nearly all of a long log is skipped
 * without being split into lines. A *sign* is a fixed string that marks a line of the format's
 * output, and a format is *listening* while it is in the middle of a result. It gets every line
 * that contains one of its signs, and every line while it is listening. It may get other lines as
 * well. */
typedef struct {
  /* Ends in NULL. Each sign should be rare in other text, and 6 to RS_FIND_MARGIN bytes long. */
  const char *const *signs;

  /* Returns the state for one file, which the other functions are given. */
  gpointer (*start) (RsReading *reading, const RsSource *source);
  /* An error ends only this format's search, unless it is RS_ERROR_LIMIT. */
  gboolean (*take_line) (gpointer state, const RsLogLine *line, GError **error);
  /* Optional. TRUE in the middle of a result, whose next line need not hold a sign. */
  gboolean (*is_listening) (gconstpointer state);
  /* Called after the last line, to pass any remaining runs to rs_reading_add_run. */
  gboolean (*finish) (gpointer state, GError **error);
  GDestroyNotify free;
} RsLogSearch;

typedef enum {
  RS_CLAIM_NOT_MINE,
  /* The file has the format's signature, so failing to read it is an error, even in a folder. */
  RS_CLAIM_MINE,
  /* The file is text that resembles the format. The first reader in the table that says so gets it,
   * unless the search for results in job logs finds a run in it. In a folder, failing to read it is
   * only a warning, and RS_ERROR_UNRECOGNISED is not reported at all. */
  RS_CLAIM_MAYBE,
} RsClaim;

/* If a folder and its subfolders hold runs of several precedences, only those of the earliest are
 * opened. A file that the user names always opens. */
typedef enum {
  RS_PRECEDENCE_FIRST,
  /* Caliper profiles. Scripts that open a folder of other runs do not expect them, so they are left
   * out there, with a warning. */
  RS_PRECEDENCE_SECOND,
  /* Files that often lie beside other runs: timer reports, folded stacks and plain tables. They are
   * left out silently. */
  RS_PRECEDENCE_LAST,
} RsPrecedence;

/* A reader has either `claim` and `read`, for files of its own, or `search`. */
typedef struct {
  const char *id;
  const char *label; /* untranslated */
  RsPrecedence precedence;

  /* Tells from the source's first bytes whether the file has this format. */
  RsClaim (*claim) (const RsSource *source);

  /* Optional. Returns a new string. Sources with equal keys are read together, and one whose key is
   * NULL is read alone. */
  char *(*group_key) (const RsSource *source);

  /* Optional. Returns the paths of the other files that belong to the same run and should be opened
   * too, or NULL. */
  GStrv (*companions) (const RsSource *source);

  /* Hands each run to rs_reading_add_run. An error says where, what was expected and what was
   * found; the loader adds the name of the source last opened. */
  gboolean (*read) (RsReading *reading, RsSource *const *sources, guint n_sources, GError **error);

  /* Optional. Called for a named text file that no reader could open. If the text nearly has this
   * format, returns an error that says what it lacks. Otherwise returns NULL. */
  GError *(*explain) (const char *head);

  /* For results that may appear anywhere in other text. It is given the text files that no reader
   * claims. */
  const RsLogSearch *search;
} RsReader;

/* The table of readers, ending in NULL. */
extern const RsReader *const rs_readers[];
