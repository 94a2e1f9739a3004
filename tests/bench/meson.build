bench_programs = []
foreach name : ['cairo', 'crowd', 'editor', 'project']
  bench_programs += executable('bench-' + name, name + '.c', 'timing.c', dependencies: support)
endforeach
alias_target('bench-programs', bench_programs)
