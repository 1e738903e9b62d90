# What building, checking and testing the package needs.
channels: [conda-forge]
dependencies:
  - python=3.12
  - jpype1
  - numpy
  - pandas
  - tqdm
  # To build
  - hatchling
  - pip
  # To check
  - mypy
  - pandas-stubs
  - ruff
  - types-tqdm
  # To test
  - gymnasium
  - ipykernel
  - nbclient
  - networkx
  - pytest
  - scipy
