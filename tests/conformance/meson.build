foreach name : [
  'profiles',
  'dvm',
  'tperf',
]
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: support),
    suite: 'conformance', kwargs: test_defaults)
endforeach
