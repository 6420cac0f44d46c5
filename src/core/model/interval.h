/* A node of a run's tree: the program, a loop, a region or a phase. */
#pragma once

#include <glib.h>

#define RS_NO_INTERVAL G_MAXUINT

typedef struct {
  guint parent; /* RS_NO_INTERVAL for the root, which is interval 0 */
  guint end;    /* the descendants are the intervals after this one and before `end` */
  guint level;
  guint line;        /* 0 when unknown */
  guint end_line;    /* 0 when unknown */
  const char *name;  /* the same in every language */
  const char *label; /* the name, translated */
  const char *type;  /* these three may be NULL */
  const char *source;
  const char *tag;
  /* The id of the part of the breakdown that all its own time belongs to, or NULL. If this is set
   * and the run is `reclassifiable`, users may choose another part. */
  const char *part;
  /* The name is made of type, source, line and tag, so it changes when the code moves. */
  gboolean named_by_place;
  /* The ranks did not run it together, so idle time, imbalance and lost time do not apply. */
  gboolean out_of_step;
  /* Its time includes callees that are not listed as its children, as in a flat profile. Its
   * breakdown and useful time leave those callees out, so efficiencies apply only to its own
   * time. */
  gboolean hides_callees;
  /* Its time is also counted in other intervals, as that of OpenMP tasks is, so it is not added to
   * its parent's time. */
  gboolean counted_elsewhere;
  /* Its children overlap in time, so their sum may exceed its own time. They must not be drawn
   * stacked. */
  gboolean children_overlap;
  /* Another interval of the same name already includes its time, so flat views leave it out. */
  gboolean is_repeat;
  /* The index in RsRun.rank_groups of the ranks that ran it. Groups run at the same time, so an
   * interval whose parent belongs to another group is `counted_elsewhere`. */
  guint rank_group;

  /* Set by the check of the finished run. */
  gboolean children_exceed; /* its children take longer than it does, so its own time is unknown */
  gboolean doubtful; /* a check failed here or below, so it has no efficiencies or lost time */
} RsInterval;
