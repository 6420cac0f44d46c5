/* One use of a command: its arguments, the runs they name, its output and its exit status.
 * Each step reports its own failure on stderr and sets the status, so a command just returns. */
#pragma once

#include "core/tables/catalogue.h"
#include "core/tables/write.h"
#include "core/workspace/comparison-file.h"

typedef enum {
  RS_EXIT_DONE = 0,
  RS_EXIT_FILE = 1,
  RS_EXIT_USAGE = 2,
  RS_EXIT_LIMIT_PASSED = 3,
} RsExitStatus;

typedef struct _RsInvocation RsInvocation;

/* Texts are untranslated. */
typedef struct {
  const char *name;      /* one word, or two as in "plot steps" */
  const char *arguments; /* "RUN…" */
  const char *summary;
  const char *examples; /* a command a line, without the program's name; never translated */
  void (*run) (RsInvocation *invocation);
} RsCommand;

struct _RsInvocation {
  const RsCommand *command;
  GStrv arguments;  /* the command's last word, then what follows it */
  GArray *options;  /* the command's own GOptionEntries */
  GPtrArray *texts; /* the descriptions that those entries point to */
  RsExitStatus status;

  /* Set by rs_invocation_parse. */
  GStrv paths; /* at least one, but a saved comparison is later taken out */
  GStrv classes;
  GStrv definitions;
  char *encoding;
  char *report;
  char *output_path; /* NULL for standard output */
  RsTableFormat format;
  gboolean has_format_option; /* so the output's name does not choose the format */

  /* Set by the functions of saved.h. */
  RsChoices *choices;      /* the saved choices, overridden by --class, --define and the like */
  RsComparisonFile *saved; /* read from the first argument, or else empty until --save */
  gboolean has_saved;

  /* Set by the functions of loading.h. */
  GPtrArray *runs;
  GPtrArray *inputs;         /* paths that output must not replace, whether they loaded or not */
  gboolean *matched_classes; /* one for each of `classes` */
  gboolean is_prepared;
  gboolean has_loaded;
  gboolean found_damage; /* in a metric that was read on demand, after loading */
};

RsInvocation *rs_invocation_new (const RsCommand *command, char **arguments);
void rs_invocation_free (RsInvocation *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsInvocation, rs_invocation_free)

/* Declare text options as G_OPTION_ARG_FILENAME, which passes UTF-8 through unchanged in any
 * locale. */
void rs_invocation_add_options (RsInvocation *self, const GOptionEntry *entries, guint n_entries);
/* Adds an option whose translated `description` is followed by `choices`. */
void rs_invocation_add_choice (RsInvocation *self, const char *name, const char *description,
                               const char *choices, char **value);

typedef enum {
  RS_WRITES_TABLE, /* takes --format */
  RS_WRITES_OTHER,
} RsOutputKind;

/* Parses the options added so far, those that all commands have, and the paths. */
gboolean rs_invocation_parse (RsInvocation *self, RsOutputKind kind);

/* These print a message, set the status, and return FALSE. The first takes the error, and
 * counts RS_ERROR_USAGE as wrong usage; `run` is named in the message unless it is NULL. */
gboolean rs_invocation_fail (RsInvocation *self, const RsRun *run, GError *error);
gboolean rs_invocation_refuse (RsInvocation *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A printable line on stderr, after the program's name. */
void rs_print_message (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* The notes of a comparison or a study, for when the output has no place for them. */
void rs_print_notes (GStrv notes);
