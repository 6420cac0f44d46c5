#include "core/formats/tau/classes.h"

#include <string.h>

static RsTauGroups
parse_group (const char *name)
{
  static const struct {
    const char *name;
    RsTauGroups group;
  } known[] = {
    { "MPI", RS_TAU_GROUP_MPI },
    { "TAU_IO", RS_TAU_GROUP_IO },
    { "TAU_READ", RS_TAU_GROUP_IO },
    { "TAU_WRITE", RS_TAU_GROUP_IO },
    { "OpenMP", RS_TAU_GROUP_OPENMP },
    { "TAU_OPENMP", RS_TAU_GROUP_OPENMP },
    { "TAU_OMP_STATE", RS_TAU_GROUP_OPENMP },
    { "TAU_PHASE", RS_TAU_GROUP_PHASE },
    { "TAU_CALLSITE", RS_TAU_GROUP_SUBSET },
    { "TAU_PARAM", RS_TAU_GROUP_SUBSET },
    { "TAU_CALLPATH_DERIVED", RS_TAU_GROUP_SUBSET },
    { "TAU_DISABLE", RS_TAU_GROUP_THROTTLED },
  };
  for (guint i = 0; i < G_N_ELEMENTS (known); i++)
    if (g_str_equal (name, known[i].name))
      return known[i].group;
  return g_str_has_prefix (name, "TAU_SAMPLE") || g_str_has_prefix (name, "TAU_UNWIND")
             ? RS_TAU_GROUP_SAMPLE
             : 0;
}

RsTauGroups
rs_tau_groups_parse (const char *text)
{
  RsTauGroups groups = 0;
  g_autofree char *copy = g_strdup (text);
  for (char *rest = copy, *name; (name = strsep (&rest, "|")) != NULL;)
    groups |= parse_group (g_strstrip (name));
  return groups;
}

static gboolean
has_openmp_prefix (const char *name)
{
  return g_str_has_prefix (name, "OpenMP_") || g_str_has_prefix (name, "OMP_");
}

RsTauGroups
rs_tau_groups_recover (const char *name)
{
  if (g_str_has_prefix (name, "MPI Collective Sync"))
    return RS_TAU_GROUP_MPI;
  gboolean is_of_opari = strstr (name, " enter/exit") != NULL ||
                         strstr (name, " fork/join") != NULL || strstr (name, " begin/end") != NULL;
  return is_of_opari || has_openmp_prefix (name) ? RS_TAU_GROUP_OPENMP : 0;
}

/* Returns the part of an OpenMP timer's name that names the construct, in lower case. The rest may
 * hold the user's own names, which must not decide the class. */
static char *
construct_of (const char *name)
{
  return g_ascii_strdown (name, (gssize) strcspn (name, has_openmp_prefix (name) ? " " : "["));
}

static gboolean
is_openmp_waiting (const char *name)
{
  static const char *const words[] = { "barrier", "wait",      "sync_region",
                                       "idle",    "fork/join", "critical enter",
                                       "atomic",  "flush",     "ordered enter" };
  g_autofree char *construct = construct_of (name);
  if (strstr (construct, "acquired") != NULL)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (strstr (construct, words[i]) != NULL)
      return TRUE;
  /* "lock" counts, but not as part of "block". */
  for (const char *at = construct; (at = strstr (at, "lock")) != NULL; at++)
    if (at == construct || at[-1] != 'b')
      return TRUE;
  return FALSE;
}

static gboolean
is_gpu_runtime (const char *name)
{
  static const char *const starts[] = { "cuda", "cu", "hip", "cl" };
  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_str_has_prefix (name, starts[i]) && g_ascii_isupper (name[strlen (starts[i])]))
      return TRUE;
  return FALSE;
}

RsRegionClass
rs_tau_classify (const char *name, RsTauGroups groups)
{
  if (g_str_has_prefix (name, "MPI_File_") || (groups & RS_TAU_GROUP_IO))
    return RS_CLASS_IO;
  if (g_str_has_prefix (name, "MPI_") || (groups & RS_TAU_GROUP_MPI))
    return RS_CLASS_MPI;
  if ((groups & RS_TAU_GROUP_OPENMP) && is_openmp_waiting (name))
    return RS_CLASS_OPENMP;
  return g_str_has_prefix (name, "pthread_") || is_gpu_runtime (name) ? RS_CLASS_OTHER
                                                                      : RS_CLASS_COMPUTATION;
}
