executable('bench-crowd', 'crowd.c', dependencies: support)
