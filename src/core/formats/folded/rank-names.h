/* A file of folded stacks does not say which rank it is from, so the rank is taken from a number in
 * the file's name. */
#pragma once

#include <glib.h>

typedef struct {
  char *before; /* the name up to the number */
  char *after;
  int rank;
  gboolean says_rank; /* the word "rank" stands before the number */
} RsRankName;

/* Takes the number that follows "rank". Failing that, it takes the last number in the name for
 * which the folder also has files numbered 0 and 1. Returns FALSE if there is neither. */
gboolean rs_rank_name_parse (const char *path, RsRankName *name);
void rs_rank_name_clear (RsRankName *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsRankName, rs_rank_name_clear)

/* Lists the files in the same folder whose names differ from this one only in the number. */
GStrv rs_rank_name_list_paths (const RsRankName *self, const char *path);

/* Returns the file's name without the rank, to name the run by: "spin.rank2.folded" gives
 * "spin.folded". Returns NULL if nothing stands before the rank. */
char *rs_rank_name_get_stem (const RsRankName *self);
