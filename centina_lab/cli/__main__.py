from centina_lab.cli import main

main()
