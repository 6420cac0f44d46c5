#include "app/state/document.h"

#include <sys/stat.h>

static void
describe_files (RsDocument *self)
{
  g_autoptr (GChecksum) identity = g_checksum_new (G_CHECKSUM_SHA1);
  g_autoptr (GChecksum) version = g_checksum_new (G_CHECKSUM_SHA1);
  g_checksum_update (identity, (const guchar *) self->run->format, -1);
  g_checksum_update (identity, (const guchar *) self->run->name, -1);
  for (GStrv file = self->run->files; *file != NULL; file++) {
    g_autofree char *path = g_canonicalize_filename (*file, NULL);
    struct stat status = { 0 };
    stat (path, &status);
    const gint64 marks[] = { status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec };
    g_checksum_update (identity, (const guchar *) path, -1);
    g_checksum_update (version, (const guchar *) marks, sizeof marks);
  }
  self->identity = g_strdup (g_checksum_get_string (identity));
  self->version = g_strdup (g_checksum_get_string (version));
}

RsDocument *
rs_document_new (RsRun *run, const char *const *classes)
{
  RsDocument *self = g_atomic_rc_box_new0 (RsDocument);
  self->run = rs_run_ref (run);
  self->findings = rs_findings_new (run);
  self->classes = g_strdupv ((GStrv) classes);
  self->ticked = TRUE;
  describe_files (self);
  return self;
}

RsDocument *
rs_document_ref (RsDocument *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  RsDocument *self = data;
  rs_run_unref (self->run);
  g_array_unref (self->findings);
  g_strfreev (self->classes);
  g_free (self->identity);
  g_free (self->version);
  g_free (self->label);
}

void
rs_document_unref (RsDocument *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

const char *
rs_document_get_name (const RsDocument *self)
{
  return self->label != NULL ? self->label : self->run->name;
}
