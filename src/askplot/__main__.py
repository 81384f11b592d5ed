from askplot.cli import main

raise SystemExit(main())
