from mjbuild.cli.main import main

main(prog_name="mjbuild")
