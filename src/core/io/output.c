#include "core/io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/text.h"

#define OPEN_FILES "/proc/self/fd"
#define MOST_LINKS 40

struct _RsOutput {
  char *shown_path;
  char *target;    /* the path with links followed; NULL when writing to a device or pipe */
  char *temporary; /* the temporary file's name, or NULL while it has none */
  FILE *stream;
};

static gboolean
fail (const RsOutput *self, const char *cause, GError **error)
{
  return rs_fail (error, RS_ERROR_IO, _ ("%s: cannot write: %s"), self->shown_path, cause);
}

gboolean
rs_is_same_file (const char *path, const char *other_path)
{
  struct stat a;
  struct stat b;
  return stat (path, &a) == 0 && stat (other_path, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

static gboolean
is_an_input (const char *path, const GPtrArray *inputs)
{
  for (guint i = 0; inputs != NULL && i < inputs->len; i++)
    if (rs_is_same_file (path, inputs->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
is_standard_output (const struct stat *file)
{
  struct stat out;
  return fstat (STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
         out.st_ino == file->st_ino;
}

static char *
new_temporary_name (const RsOutput *self)
{
  g_autofree char *folder = g_path_get_dirname (self->target);
  g_autofree char *unique = g_uuid_string_random ();
  return g_strconcat (folder, G_DIR_SEPARATOR_S ".rankscope-", unique, NULL);
}

/* Prefers an unnamed file (O_TMPFILE), which leaves nothing behind if the program is killed. */
static int
create_temporary (RsOutput *self)
{
  g_autofree char *folder = g_path_get_dirname (self->target);
  int descriptor = g_file_test (OPEN_FILES, G_FILE_TEST_IS_DIR)
                       ? open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                       : -1;
  if (descriptor >= 0)
    return descriptor;
  g_autofree char *name = new_temporary_name (self);
  descriptor = open (name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor >= 0)
    self->temporary = g_steal_pointer (&name);
  return descriptor;
}

static gboolean
name_temporary (RsOutput *self)
{
  if (self->temporary != NULL)
    return TRUE;
  g_autofree char *open_file = g_strdup_printf (OPEN_FILES "/%d", fileno (self->stream));
  self->temporary = new_temporary_name (self);
  return linkat (AT_FDCWD, open_file, AT_FDCWD, self->temporary, AT_SYMLINK_FOLLOW) == 0;
}

/* Returns the path that a chain of symbolic links leads to, which need not exist yet. Returns NULL
 * if the links form a loop. */
static char *
follow_links (const char *path)
{
  g_autofree char *current = g_strdup (path);
  for (int i = 0; i < MOST_LINKS; i++) {
    g_autofree char *next = g_file_read_link (current, NULL);
    if (next == NULL)
      return g_steal_pointer (&current);
    g_autofree char *folder = g_path_get_dirname (current);
    g_free (current);
    current = g_path_is_absolute (next) ? g_strdup (next) : g_build_filename (folder, next, NULL);
  }
  return NULL;
}

static FILE *
open_temporary (RsOutput *self, const char *path, const struct stat *earlier)
{
  self->target = follow_links (path);
  if (self->target == NULL) {
    errno = ELOOP;
    return NULL;
  }
  /* Renaming would replace even a read-only file, so its permissions are checked here. */
  if (earlier != NULL && g_access (self->target, W_OK) != 0)
    return NULL;

  int descriptor = create_temporary (self);
  if (descriptor < 0)
    return NULL;
  if (earlier != NULL)
    (void) fchmod (descriptor, earlier->st_mode & 0777);
  return fdopen (descriptor, "wb");
}

RsOutput *
rs_output_open (const char *path, const GPtrArray *inputs, GError **error)
{
  g_autoptr (RsOutput) self = g_new0 (RsOutput, 1);
  self->shown_path = rs_text_printable (path != NULL ? path : _ ("standard output"));
  struct stat earlier;
  gboolean exists = path != NULL && stat (path, &earlier) == 0;
  if (exists && is_an_input (path, inputs)) {
    (void) fail (self, _ ("it is one of the files being read"), error);
    return NULL;
  }

  /* With `-o /dev/stdout >> log`, replacing the file would lose what the log already holds. */
  if (path == NULL || (exists && is_standard_output (&earlier)))
    self->stream = stdout;
  else if (exists && !S_ISREG (earlier.st_mode))
    self->stream = fopen (path, "wbe");
  else
    self->stream = open_temporary (self, path, exists ? &earlier : NULL);
  if (self->stream == NULL) {
    (void) fail (self, g_strerror (errno), error);
    return NULL;
  }
  return g_steal_pointer (&self);
}

FILE *
rs_output_get_stream (RsOutput *self)
{
  return self->stream;
}

gboolean
rs_output_commit (RsOutput *self, GError **error)
{
  if (fflush (self->stream) != 0 || ferror (self->stream))
    return fail (self, g_strerror (errno != 0 ? errno : EIO), error);
  if (self->target == NULL)
    return TRUE;
  if (fsync (fileno (self->stream)) != 0 || !name_temporary (self) ||
      fclose (g_steal_pointer (&self->stream)) != 0 ||
      g_rename (self->temporary, self->target) != 0)
    return fail (self, g_strerror (errno), error);
  g_clear_pointer (&self->temporary, g_free);
  return TRUE;
}

void
rs_output_free (RsOutput *self)
{
  if (self == NULL)
    return;
  if (self->stream != NULL && self->stream != stdout)
    fclose (self->stream);
  if (self->temporary != NULL)
    g_unlink (self->temporary);
  g_free (self->temporary);
  g_free (self->target);
  g_free (self->shown_path);
  g_free (self);
}
