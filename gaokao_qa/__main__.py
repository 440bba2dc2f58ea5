from gaokao_qa.cli.main import main

raise SystemExit(main())
