#include "core/base/limits.h"

#include <glib/gi18n-lib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/error.h"

#define LEAST_FOR_HUGE_PAGES (4 << 20)

gboolean
rs_check_limit (guint64 count, guint64 limit, const char *what, GError **error)
{
  if (count <= limit)
    return TRUE;
  return rs_fail (error, RS_ERROR_LIMIT, _ ("too many %s: found %.0f, and the limit is %.0f"), what,
                  (double) count, (double) limit);
}

/* Linux overcommits memory, so malloc can succeed for more than the machine has. Sizes are
 * therefore compared with this budget first. */
static double
memory_budget (void)
{
  static gsize physical_kib;
  if (g_once_init_enter (&physical_kib)) {
    gsize kib = (gsize) sysconf (_SC_PHYS_PAGES) * ((gsize) sysconf (_SC_PAGESIZE) / 1024);
    g_once_init_leave (&physical_kib, MAX (kib, 1));
  }
  double available = 1024.0 * (double) physical_kib;
  struct rlimit cap;
  if (getrlimit (RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY)
    available = MIN (available, (double) cap.rlim_cur);
  return 0.75 * MIN (available, (double) G_MAXSIZE);
}

static gboolean
refuse (double bytes, GError **error)
{
  g_autofree char *size = g_format_size_full ((guint64) MIN (bytes, 1e19), G_FORMAT_SIZE_IEC_UNITS);
  return rs_fail (error, RS_ERROR_LIMIT, _ ("not enough memory: the run needs at least %s"), size);
}

gboolean
rs_check_memory (double bytes, GError **error)
{
  return bytes < 1e6 || bytes <= memory_budget () || refuse (bytes, error);
}

/* With ordinary pages, the page faults for a large array take as long as filling it. */
static void
prefer_huge_pages (gpointer memory, double bytes)
{
#ifdef MADV_HUGEPAGE
  if (memory == NULL || bytes < LEAST_FOR_HUGE_PAGES)
    return;
  gsize into_page = GPOINTER_TO_SIZE (memory) % (gsize) sysconf (_SC_PAGESIZE);
  madvise ((char *) memory - into_page, into_page + (gsize) bytes, MADV_HUGEPAGE);
#endif
}

gpointer
rs_try_alloc (guint64 count, gsize size, GError **error)
{
  double bytes = (double) count * (double) size;
  if (!rs_check_memory (bytes, error))
    return NULL;
  gpointer memory = g_try_malloc0_n (MAX (count, 1), size);
  if (memory == NULL)
    (void) refuse (bytes, error);
  prefer_huge_pages (memory, bytes);
  return memory;
}

gboolean
rs_try_resize (gpointer *memory, guint64 count, gsize size, GError **error)
{
  double bytes = (double) count * (double) size;
  if (!rs_check_memory (bytes, error))
    return FALSE;
  gpointer resized = g_try_realloc_n (*memory, MAX (count, 1), size);
  if (resized == NULL)
    return refuse (bytes, error);
  prefer_huge_pages (resized, bytes);
  *memory = resized;
  return TRUE;
}
