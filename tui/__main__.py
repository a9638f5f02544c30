from codelearner.tui.commands import main

main(prog_name="codelearner")
