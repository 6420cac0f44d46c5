/* A saved comparison: a small text file that names some runs and holds all that the user chose
 * about them. docs/saving.md describes the format. To open one, read it, load its paths with
 * formats/load.h, and pass the loaded runs to rs_comparison_file_find_runs. */
#pragma once

#include "core/analysis/compare/compare.h"
#include "core/workspace/choices.h"

#define RS_COMPARISON_FILE_ENDING ".rscompare"
#define RS_COMPARISON_FILE_FIRST_LINE "# Rankscope comparison"
#define RS_SELECTION_GROUP "Selection"

typedef struct {
  char *path;
  /* These pick one of the runs in a file that holds several; each may be NULL. */
  char *format;
  char *name;

  guint experiment; /* counts from 0; repeats share a number, and follow each other */
  char *label;      /* or NULL */
  gboolean unticked;
  gboolean filtered_out;
  gboolean selected;
  RsRun *run; /* NULL until it is found */
} RsSavedRun;

typedef struct {
  char *shown_path; /* the file's own path, printable; set only by reading it */
  GArray *runs;     /* RsSavedRun */
  guint baseline;   /* the number of an experiment */
  GKeyFile *state;  /* the stored properties of the choices and of the selection */
  /* FALSE for version 1, which has only the metric, the limit and the elapsed time. */
  gboolean has_choices;
  GPtrArray *messages; /* printable warnings from reading it, each naming the file */
} RsComparisonFile;

RsComparisonFile *rs_comparison_file_new (void);
void rs_comparison_file_free (RsComparisonFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsComparisonFile, rs_comparison_file_free)

static inline RsSavedRun *
rs_saved_run (const RsComparisonFile *self, guint index)
{
  return &g_array_index (self->runs, RsSavedRun, index);
}

/* Whether the run takes part in comparisons and scaling studies. */
static inline gboolean
rs_saved_run_is_chosen (const RsSavedRun *self)
{
  return !self->unticked && !self->filtered_out;
}

/* Adds a run as a new experiment, or as a repeat of the last one. The result is valid until the
 * next call. */
RsSavedRun *rs_comparison_file_add (RsComparisonFile *self, RsRun *run, gboolean is_repeat);
void rs_comparison_file_store_choices (RsComparisonFile *self, RsChoices *choices);
void rs_comparison_file_restore_choices (const RsComparisonFile *self, RsChoices *choices);

/* Whether the path is a regular file that starts with RS_COMPARISON_FILE_FIRST_LINE. The file's
 * name does not matter. */
gboolean rs_is_comparison_file (const char *path);
/* Errors name the file. */
RsComparisonFile *rs_comparison_file_read (const char *path, GError **error);
/* Refuses to overwrite a file that one of its runs was read from, or any path in `spared`, which
 * may be NULL. */
gboolean rs_comparison_file_write (const RsComparisonFile *self, const char *path,
                                   const GPtrArray *spared, GError **error);

/* The files and folders of its runs. Free with g_strfreev. */
GStrv rs_comparison_file_list_paths (const RsComparisonFile *self);
/* Matches each saved run with one of the loaded RsRuns, which may include others, and drops the
 * saved runs that have no match. It adds a message to `errors` when a file loaded but no longer
 * holds the saved run, and when the baseline is lost. The loader has already reported missing
 * files. */
void rs_comparison_file_find_runs (RsComparisonFile *self, const GPtrArray *runs,
                                   GPtrArray *errors);
/* Describes the comparison of the runs that were found, are ticked and are not filtered out. */
RsComparisonSpec *rs_comparison_file_list_experiments (const RsComparisonFile *self);
