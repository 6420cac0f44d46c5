#!/usr/bin/env bash
# The programs that print their own tables: the manual's five lines, and the installed example.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "$0")/support.sh"
install_copy
PATH=$prefix/bin:$PATH
cd "$scratch" || exit

# Open MPI is kept to shared memory and the loopback interface.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
export OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

test_five_lines_give_a_scaling_study() {
  for tool in mpicc mpirun; do need $tool; done
  [[ $(documented formats/table c | wc -l) == 5 ]]
  cat >solver.c <<END
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>
static void solve (void) { usleep (20000); }
int main (void) {
  int size, rank;
  MPI_Init (NULL, NULL);
  MPI_Comm_size (MPI_COMM_WORLD, &size);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  $(documented formats/table c)
  return MPI_Finalize ();
}
END
  mpicc -Wall -Werror solver.c -o solver
  bash -e <(documented formats/table sh) </dev/null | grep 'From 1 to 2 ranks'
  rankscope-cli scaling times.csv --format csv | awk -F , 'NR > 1 && $4 >= 0.02 { print $2 }' |
    diff <(seq 2) -
}

test_example_has_the_lines_of_its_source() {
  for tool in mpicc mpirun; do need $tool; done
  local folder=$prefix/share/rankscope/examples/heat
  mpicc -O2 -Wall -Werror "$folder/heat.c" -o heat -lm
  mpirun -n 2 ./heat >heat.csv </dev/null
  diff <(cut -d , -f 4 --complement heat.csv) <(cut -d , -f 4 --complement "$folder/heat.csv")
}

run_tests
