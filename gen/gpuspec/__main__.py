from gpuspec.cli import main

main()
