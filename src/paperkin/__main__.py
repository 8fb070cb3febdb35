from paperkin.cli import main

main()
