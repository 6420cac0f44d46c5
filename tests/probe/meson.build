test('clocks', executable('test-clocks', 'test-clocks.c', dependencies: [support, probe_logic]),
  suite: 'probe', kwargs: test_defaults)

# The tests that need a launcher skip without one.
mpirun = find_program('mpirun', required: false)
launcher = mpi.found() and mpirun.found() ? mpirun.full_path() : ''
test('commands',
  executable('test-commands', 'test-commands.c',
    c_args: '-DLAUNCHER="@0@"'.format(launcher),
    dependencies: support,
  ),
  depends: [probe, cli], is_parallel: false, suite: 'probe', kwargs: test_defaults)
