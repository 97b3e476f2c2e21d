#!/usr/bin/env python
from twinset.cli import main

if __name__ == "__main__":
    main()
