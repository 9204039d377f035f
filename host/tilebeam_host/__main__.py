from tilebeam_host.cli import main

main()
