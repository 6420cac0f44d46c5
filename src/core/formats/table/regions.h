/* Builds the call tree of one run from the paths in its column "region". */
#pragma once

#include "core/formats/profile/call-tree.h"
#include "core/formats/table/sheet.h"

typedef struct _RsTableRegions RsTableRegions;

/* Reads the classes and the source lines of these rows. The sheet and the tree must outlive the
 * result. */
RsTableRegions *rs_table_regions_new (const RsCsvSheet *sheet, const GArray *rows, RsCallTree *tree,
                                      GError **error);
void rs_table_regions_free (RsTableRegions *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTableRegions, rs_table_regions_free)

/* Whether the row gives the total of all regions. */
gboolean rs_table_regions_is_total (const RsTableRegions *self, guint row);

/* Returns the node for one of those rows, adding it if it is new. Returns RS_NO_NODE on failure. */
guint rs_table_regions_add (RsTableRegions *self, guint row, GError **error);
