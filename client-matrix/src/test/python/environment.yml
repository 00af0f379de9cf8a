channels:
  - conda-forge
dependencies:
  - python=3.13
  - redis-py=7.4.0
  - pymemcache=4.0.0
