#include "core/formats/cubex/regions.h"

#include <string.h>

static gboolean
is_unstated (const char *text)
{
  return RS_CUBE_IS_ONE_OF (text, "", "unknown");
}

static gboolean
is_artificial (const RsCubeRegion *self, gboolean is_near_root)
{
  return g_str_equal (self->role, "artificial") ||
         (is_near_root && is_unstated (self->role) &&
          RS_CUBE_IS_ONE_OF (self->name, "TASKS", "THREADS", "KERNELS"));
}

/* Old files and converted ones state no paradigm or role. The names that OPARI, the OpenMP
 * instrumenter, gives its regions tell the same. */
static gboolean
is_named_as_openmp_overhead (const char *name)
{
  if (!g_str_has_prefix (name, "!$omp "))
    return g_str_has_prefix (name, "omp_") && g_str_has_suffix (name, "_lock");
  g_autofree char *construct = g_strndup (name + 6, strcspn (name + 6, "@"));
  return RS_CUBE_IS_ONE_OF (g_strchomp (construct), "barrier", "implicit barrier", "ibarrier",
                            "atomic", "critical", "ordered", "taskwait", "flush");
}

static gboolean
is_openmp_overhead (const RsCubeRegion *self, const char *paradigm)
{
  if (!is_unstated (paradigm) && !RS_CUBE_IS_ONE_OF (paradigm, "openmp", "omp"))
    return FALSE;
  if (is_unstated (paradigm) || is_unstated (self->role))
    return is_named_as_openmp_overhead (self->name);
  return RS_CUBE_IS_ONE_OF (self->role, "barrier", "implicit barrier", "atomic", "wrapper",
                            "critical", "ordered", "taskwait", "flush");
}

static RsRegionClass
classify (const RsCubeRegion *self)
{
  if (RS_CUBE_IS_ONE_OF (self->name, "TRACE BUFFER FLUSH", "BUFFER FLUSH",
                         "WAIT FOR COMMAND QUEUE"))
    return RS_CLASS_OTHER;
  if (g_str_equal (self->name, "COMPUTE IDLE"))
    return RS_CLASS_IDLE;
  /* Old files give their made-up root the paradigm mpi. */
  if (g_str_equal (self->role, "artificial"))
    return RS_CLASS_COMPUTATION;

  /* A group may follow, as in "hip:HIP_SYNC". */
  g_autofree char *paradigm = g_strndup (self->paradigm, strcspn (self->paradigm, ":"));
  if (g_str_equal (paradigm, "io") || g_str_has_prefix (self->name, "MPI_File_") ||
      g_str_has_prefix (self->role, "file io") || g_str_has_prefix (self->role, "file_io"))
    return RS_CLASS_IO;
  if (g_str_equal (paradigm, "mpi") || g_str_has_prefix (self->name, "MPI_"))
    return RS_CLASS_MPI;
  if (is_openmp_overhead (self, paradigm))
    return RS_CLASS_OPENMP;
  if (RS_CUBE_IS_ONE_OF (paradigm, "pthread", "shmem", "cuda", "hip", "opencl", "openacc",
                         "openmp target"))
    return RS_CLASS_OTHER;
  return RS_CLASS_COMPUTATION;
}

RsRegion
rs_cube_region_describe (const RsCubeRegion *self, gboolean is_near_root)
{
  /* Library regions have a word such as MPI in place of a file. */
  gboolean has_file = self->line > 0 ? self->file[0] != '\0' : strpbrk (self->file, "./") != NULL;
  gboolean is_made_up = is_artificial (self, is_near_root);
  return (RsRegion){
    .name = self->name,
    .source = has_file ? self->file : NULL,
    .line = self->line,
    .end_line = self->end_line,
    .class = classify (self),
    .is_artificial = is_made_up,
    /* Each task's time is also counted in a stub node, under the region in which a thread ran the
     * task. */
    .counted_elsewhere = is_made_up && is_near_root && g_str_equal (self->name, "TASKS"),
  };
}
