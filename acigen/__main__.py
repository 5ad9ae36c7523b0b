from acigen.cli import main

main()
