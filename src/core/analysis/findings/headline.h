/* What to say first about a run: a few figures, its main loss, and where its time goes. */
#pragma once

#include "core/model/run.h"

#define RS_MOST_FIGURES 4

typedef struct {
  RsShortText value; /* "45.3 s", or a dash */
  char *label;       /* "on 64 ranks", which reads on from the value */
  char *meaning;     /* a sentence for a tooltip; for a dash, it says why the figure is unknown */
  gboolean is_known;
} RsFigure;

/* Its text is translated and printable, but not escaped. It never changes once it is made. */
typedef struct {
  RsFigure figures[RS_MOST_FIGURES]; /* the most important first */
  guint n_figures;                   /* at least 1 */

  /* A sentence or two each. Only the verdict is never NULL. */
  char *verdict;   /* the main loss, or that none stands out, or that the file cannot tell */
  char *hot_spots; /* where the time goes */
  char *caveat;    /* what the figures leave out, and how to record more */
} RsHeadline;

/* `findings` are the run's. It reads every interval, so keep it off the main thread. */
RsHeadline *rs_headline_new (RsRun *run, const GArray *findings);
RsHeadline *rs_headline_ref (RsHeadline *self);
void rs_headline_unref (RsHeadline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsHeadline, rs_headline_unref)

/* The known figures in a line: "1.25 s on 2 ranks, 59.4% efficient". Free with g_free. */
char *rs_headline_join_figures (const RsHeadline *self);
