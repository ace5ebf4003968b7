from reteller.cli import main

main()
