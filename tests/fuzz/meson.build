fuzzing = declare_dependency(
  link_with: static_library('fuzzing', 'exercise.c', 'formulas.c', 'input.c', 'seeds.c',
    dependencies: [support, chart]),
  dependencies: [support, chart],
)

test('damage', executable('test-damage', 'test-damage.c', dependencies: fuzzing),
  suite: 'fuzz', kwargs: test_defaults)

executable('write-seeds', 'write-seeds.c', dependencies: fuzzing, build_by_default: false)

# Only scripts/fuzz builds these, with clang.
foreach format : [
  'allredtrace', 'cubex', 'dvm', 'mpisync', 'romio', 'tau', 'tperf',
  'amrex', 'gptl', 'gptl-statistics', 'gromacs', 'lammps', 'mpip', 'petsc',
  'caliper', 'folded', 'table',
]
  executable('fuzz-' + format, 'fuzzer.c', c_args: '-DFUZZED_FORMAT="@0@"'.format(format),
    link_args: '-fsanitize=fuzzer', dependencies: fuzzing, build_by_default: false)
endforeach
executable('fuzz-formula', 'formula-fuzzer.c',
  link_args: '-fsanitize=fuzzer', dependencies: fuzzing, build_by_default: false)
